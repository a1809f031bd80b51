module.exports = require('@whiten/core/async');

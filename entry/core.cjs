module.exports = require('@whiten/core');

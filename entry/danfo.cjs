module.exports = require('@whiten/danfo-adapter');

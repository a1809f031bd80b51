module.exports = require('@whiten/tfjs-layer');

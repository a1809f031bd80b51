import '@whiten/tfjs-layer';

export * from '@whiten/tfjs-layer';

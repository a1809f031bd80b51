export * from '@whiten/tfjs-layer';

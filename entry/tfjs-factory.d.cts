export * from '@whiten/tfjs-layer/factory';

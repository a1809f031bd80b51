export * from '@whiten/core/async';

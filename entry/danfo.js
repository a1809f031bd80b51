export * from '@whiten/danfo-adapter';

export * from '@whiten/core';

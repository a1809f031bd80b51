import { buildLibrary } from '../../../scripts/build-library.js';

// The parsers are bundled here, in their browser builds, so that the result runs in any worker as it is.
await buildLibrary(['src/index.ts'], { platform: 'browser', packages: 'bundle', external: ['@whiten/core'] });

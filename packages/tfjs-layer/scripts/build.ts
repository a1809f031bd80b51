import { buildLibrary } from '../../../scripts/build-library.js';

// The main entry imports the factory instead of embedding it, so that both count layer names together.
await buildLibrary(['src/index.ts', 'src/factory.ts'], { external: ['./factory.js'] });

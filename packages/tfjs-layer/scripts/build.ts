import { buildLibrary } from '../../../scripts/build-library.js';

await buildLibrary(['src/index.ts', 'src/factory.ts']);

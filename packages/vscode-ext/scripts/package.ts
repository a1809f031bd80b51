import { fileURLToPath } from 'node:url';
import { createVSIX } from '@vscode/vsce';

await createVSIX({
  cwd: fileURLToPath(new URL('../dist', import.meta.url)),
  packagePath: fileURLToPath(new URL('../whiten.vsix', import.meta.url)),
  dependencies: false,
  allowMissingRepository: true,
  rewriteRelativeLinks: false,
});

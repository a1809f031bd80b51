// Runs the suites named on the command line, or all of them, each in a process of its own.
import { spawnSync } from 'node:child_process';
import { readdirSync } from 'node:fs';
import { cpus } from 'node:os';
import { fileURLToPath } from 'node:url';

const folder = fileURLToPath(new URL('suites/', import.meta.url));
const suites = readdirSync(folder).map((file) => file.replace(/\.ts$/, ''));
const chosen = process.argv.length > 2 ? process.argv.slice(2) : suites;
const unknown = chosen.find((name) => !suites.includes(name));
if (unknown) throw new Error(`There is no suite "${unknown}". Choose from: ${suites.join(', ')}.`);

console.log(`Node ${process.version}, ${cpus().length} x ${cpus()[0].model}`);
for (const name of chosen) {
  console.log(`\n== ${name} ==`);
  const args = ['--expose-gc', '--max-old-space-size=12000', '--import', 'tsx', `${folder}${name}.ts`];
  if (spawnSync(process.execPath, args, { stdio: 'inherit' }).status !== 0) process.exitCode = 1;
}

#!/usr/bin/env node
import { parseArguments } from './arguments.js';
import { failure } from './messages.js';
import { run } from './run.js';

// A failed write reports to its caller, and nobody is left to tell about a closed standard error.
for (const stream of [process.stdout, process.stderr]) stream.on('error', () => {});

async function main(): Promise<void> {
  try {
    await run(parseArguments(process.argv));
  } catch (error) {
    process.stderr.write(`whiten: ${failure(error)}\n`);
    process.exitCode = 1;
  }
}

void main();

import { fstatSync } from 'node:fs';
import { readFile, stat } from 'node:fs/promises';
import { checkOptions, loadModel, type Model, type Options, WhitenError } from '@whiten/core';
import { prepareText } from '@whiten/numeric-text';
import type { Arguments } from './arguments.js';
import { encodingOf } from './encoding.js';
import { InputFile } from './input.js';
import { attempt, summary } from './messages.js';
import { OutputFile, sameFile, standardOutput } from './output.js';
import { withProgress } from './progress.js';

/** Reads the input once to fit and check it, and again to write; nothing is written before the first pass is through. */
export async function run(args: Arguments): Promise<void> {
  const model = args.model === undefined ? undefined : await readModel(args.model, args.text.fit?.missing);
  const input = await InputFile.open(args.input);
  const { output, save } = await checkOutputs(args, input);
  const encoding = await encodingOf(input, args.encoding);
  const { size } = input.stats;

  let stage: string | undefined = 'Reading';
  const open = (): AsyncIterable<string> =>
    encoding.decode(stage && !args.quiet ? withProgress(input.blocks(), stage, size) : input.blocks());
  const prepared = await prepareText({ open, size }, { ...args.text, read: { ...args.text.read, model } });

  // A bar would run into the rows on the same screen.
  stage = output || !process.stdout.isTTY ? 'Writing' : undefined;
  await save?.write(Buffer.from(`${JSON.stringify(prepared.model)}\n`));
  for await (const bytes of prepared.write()) {
    if (!(await (output ?? standardOutput).write(args.text.to ? bytes : encoding.encode(bytes)))) break;
  }
  await input.close();
  // The model first: if the output replaces the input, the model is the way back.
  await save?.commit();
  await output?.commit();
  if (!args.quiet)
    process.stderr.write(`whiten: ${summary(prepared, args.text.read?.inverse, encoding.name)}\n`);
}

/** New data may have gaps that the training data lacked, so `missing` replaces the saved policy. */
async function readModel(path: string, missing: Options['missing']): Promise<Model> {
  const model = await attempt(`load the model ${path}`, async () =>
    loadModel(new TextDecoder().decode(await readFile(path))),
  );
  if (missing === undefined) return model;
  checkOptions({ method: model.method, missing });
  const saved = model.toJSON();
  return loadModel({ ...saved, options: { ...saved.options, missing } });
}

async function checkOutputs(
  args: Arguments,
  input: InputFile,
): Promise<{ output?: OutputFile; save?: OutputFile }> {
  const [output, save] = await Promise.all(
    [args.output, args.save].map((name) =>
      name === undefined ? undefined : OutputFile.check(name, input.stats),
    ),
  );
  const refuse = (message: string): never => {
    throw new WhitenError('option', message);
  };
  if (sameFile(save?.stats, input.stats))
    refuse('--save names the input file, which the model would replace.');
  if (save && output && (save.path === output.path || sameFile(save.stats, output.stats)))
    refuse('--save and --output name the same file.');
  if (!output && sameFile(save?.stats, fstatSync(1)))
    refuse('--save names the file that standard output goes to.');
  if (args.model !== undefined && sameFile(output?.stats, await stat(args.model)))
    refuse('--output names the model file, which the result would replace.');
  return { output, save };
}

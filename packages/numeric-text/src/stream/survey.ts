import { createFitter, type Fitter, type Model, type Options } from '@whiten/core';
import { TextError } from '../errors.js';
import type { Grid } from '../grid.js';
import { Census } from '../table/census.js';
import { makePlan, type Plan } from '../table/plan.js';
import { ParsedTable } from '../table/table.js';
import { orient, viewOf } from '../table/view.js';
import { applyModel, inTextTerms, withNames } from '../transform.js';
import type { Chunk } from './chunks.js';

interface Survey {
  plan: Plan;
  model: Model;
  samples: number;
  notes: string[];
}

const MOST_NOTES = 3;

/** Fits a model to one table after another, or checks them against the saved model. */
class Fit {
  private fitter?: Fitter;
  private last?: ParsedTable;

  constructor(private readonly options: Options) {}

  add(table: ParsedTable): void {
    const { model } = table.view.grid.source.options;
    this.last = table;
    if (model) applyModel(table, model);
    else {
      inTextTerms(table, () => {
        this.fitter ??= createFitter(withNames(table, this.options));
        if (table.view.samples > 0) this.fitter.add(table.data, { weights: table.weights });
      });
    }
  }

  finish(): Model {
    const table = this.last as ParsedTable;
    return table.view.grid.source.options.model ?? inTextTerms(table, () => (this.fitter as Fitter).finish());
  }
}

/**
 * The first pass. Which columns are numeric, and the decimal mark, depend on every row; the fit runs meanwhile on
 * what the first chunk suggests, and is repeated in the rare case that the whole text says otherwise.
 */
export async function survey(
  chunks: () => AsyncIterable<Chunk>,
  options: Options,
  known?: Plan,
): Promise<Survey> {
  const census = new Census();
  const fit = new Fit(options);
  const notes: string[] = [];
  let plan = known;
  let fault: TextError | undefined;
  let last: Grid | undefined;
  for await (const { grid, final } of chunks()) {
    const view = viewOf(grid, 'columns');
    census.add(view);
    if (final || notes.length < MOST_NOTES) notes.push(...grid.source.notes);
    if (grid.foot > grid.head || !last) last = grid;
    if (fault) continue;
    try {
      plan ??= makePlan(view, census);
      fit.add(new ParsedTable(view, plan));
    } catch (error) {
      // A fault in a cell may vanish once the whole text shows its column to be text. A fault in the settings will not.
      const lasting = !(error instanceof TextError) || error.code === 'option' || error.code === 'limit';
      if (lasting || known || (error.code === 'columns' && error.option && grid.form !== 'records'))
        throw error;
      fault = error;
    }
  }
  const grid = last as Grid;
  const settled = makePlan(viewOf(grid, 'columns'), census);
  if (orient(grid, census.samples) === 'rows') {
    throw new TextError(
      'format',
      `The features of this text lie in rows. Use ${grid.source.setting('featuresIn', 'rows')} to read it whole.`,
    );
  }
  if (!known && !samePlan(plan, settled)) return survey(chunks, options, settled);
  if (fault) throw fault;
  return { plan: settled, model: fit.finish(), samples: census.samples, notes };
}

function samePlan(a: Plan | undefined, b: Plan): boolean {
  return a?.decimal === b.decimal && a.weights === b.weights && String(a.used) === String(b.used);
}

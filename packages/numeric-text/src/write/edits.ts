import { ParsedTable } from '../table/table.js';
import type { Edit, Result, Table, WriteOptions } from '../types.js';
import { rewrite } from './rewrite.js';
import { Sink } from './sink.js';

/** The text with the result in place of the used numbers: one edit for each selected span, in text order. */
export function writeTable(table: Table, result: Result, options: WriteOptions = {}): Edit[] {
  const parsed = ParsedTable.from(table);
  const { source } = parsed.view.grid;
  const sink = new Sink(options, source.options.wording);
  rewrite(parsed, result, sink, source.text.length);
  const text = new TextDecoder('utf-8', { ignoreBOM: true }).decode(sink.take());

  // The spans were joined by line ends, so each takes back as many lines as it gave, and the last takes the rest.
  let from = 0;
  return source.spans.map(({ start, end }, i) => {
    let to = text.length;
    if (i < source.spans.length - 1) {
      to = from - 1;
      for (
        let lines = source.document.slice(start, end).split('\n').length;
        lines > 0 && to < text.length;
        lines--
      ) {
        to = text.indexOf('\n', to + 1);
        if (to < 0) to = text.length;
      }
    }
    const edit = { start, end, text: text.slice(from, to) };
    from = to + 1;
    return edit;
  });
}

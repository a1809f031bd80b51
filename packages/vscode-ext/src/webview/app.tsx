import type { JSX } from 'preact';
import { useMemo } from 'preact/hooks';
import type { Outcome, Preview } from '../shared/preview.js';
import type { State } from '../shared/protocol.js';
import { Ambiguities, Notes, ProblemBanner, StatusBanner } from './banners.js';
import { ColumnTable, Figures } from './column-table.js';
import { Controls } from './controls.js';
import { HeatMaps } from './heat-maps.js';
import { ScatterPair } from './scatter-pair.js';
import { Spectrum } from './spectrum.js';
import { Toolbar } from './toolbar.js';

interface Props {
  state: State;
  outcome?: Outcome;
  copied?: { text: string };
}

export function App({ state, outcome, copied }: Props): JSX.Element {
  const { status, settings } = state;
  const preview = outcome?.kind === 'preview' ? outcome : undefined;
  const frozen = status.kind === 'applied' || status.kind === 'detached';
  // Progress arrives often, and must not redraw the figures.
  const results = useMemo(() => preview && <Results preview={preview} frozen={frozen} />, [preview, frozen]);
  return (
    <div class="page" data-status={status.kind} data-file={state.file}>
      <Toolbar state={state} preview={preview} copied={copied} />
      <main>
        <StatusBanner status={status} file={state.file} />
        <fieldset disabled={frozen}>
          <Ambiguities outcome={outcome} settings={settings} />
          <Controls state={state} outcome={outcome} />
        </fieldset>
        {outcome?.kind === 'problem' && !frozen && <ProblemBanner problem={outcome} />}
        <div class="results" aria-busy={status.kind === 'working'}>
          {results}
        </div>
      </main>
    </div>
  );
}

function Results({ preview, frozen }: { preview: Preview; frozen: boolean }): JSX.Element {
  const { notes, statistics, text } = preview;
  return (
    <>
      <Notes notes={notes} />
      <ScatterPair preview={preview} frozen={frozen} />
      <Figures statistics={statistics} />
      <HeatMaps statistics={statistics} />
      <div class="pair wide">
        {statistics.spectrum && <Spectrum spectrum={statistics.spectrum} />}
        <ColumnTable statistics={statistics} />
      </div>
      <section aria-labelledby="result">
        <header>
          <h2 id="result">Resulting text</h2>
          {!text.whole && <span class="muted">Only the start is shown. Apply and Copy take all of it.</span>}
        </header>
        <textarea
          class="text"
          readOnly
          wrap="off"
          aria-labelledby="result"
          rows={Math.min(16, text.head.split('\n').length + 1)}
          value={text.head}
        />
      </section>
    </>
  );
}

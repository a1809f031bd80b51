import type { JSX } from 'preact';
import type { Side, Statistics } from '../shared/preview.js';
import { brief } from './format.js';

const MAX_ROWS = 1000;

export function Figures({ statistics: { before, after, rank } }: { statistics: Statistics }): JSX.Element {
  return (
    <dl class="figures">
      <div title="The number of independent directions in which the data varies">
        <dt>Rank</dt>
        <dd>
          <b>{rank?.toLocaleString('en') ?? '–'}</b> of {before.names.length.toLocaleString('en')}
        </dd>
      </div>
      <div title="The largest entry of K·K − K, where K is the covariance. It is 0 for white data.">
        <dt>Distance from white</dt>
        <dd>
          {brief(before.distance, 3)} → <b>{brief(after.distance, 3)}</b>
        </dd>
      </div>
    </dl>
  );
}

export function ColumnTable({ statistics: { before, after } }: { statistics: Statistics }): JSX.Element {
  const count = Math.max(before.names.length, after.names.length);
  return (
    <section class="moments" aria-labelledby="moments">
      <header>
        <h2 id="moments">Mean and standard deviation</h2>
        {count > MAX_ROWS && <span class="muted">the first {MAX_ROWS.toLocaleString('en')}</span>}
      </header>
      <div class="scroll">
        <table>
          <thead>
            <tr>
              <th>Before</th>
              <th>mean</th>
              <th>sd</th>
              <th>After</th>
              <th>mean</th>
              <th>sd</th>
            </tr>
          </thead>
          <tbody>
            {Array.from({ length: Math.min(count, MAX_ROWS) }, (_, j) => (
              <tr key={j}>
                <Moments side={before} column={j} name={before.names[j]} />
                <Moments side={after} column={j} name={after.names[j]} />
              </tr>
            ))}
          </tbody>
        </table>
      </div>
    </section>
  );
}

function Moments({ side, column, name }: { side: Side; column: number; name?: string }): JSX.Element {
  const [mean, sd] = [side.mean[column], side.sd[column]];
  // A mean that is only rounding noise beside the spread reads better as 0.
  const shown = mean !== null && sd !== null && Math.abs(mean) < 1e-9 * sd ? 0 : mean;
  return (
    <>
      <th scope="row" title={name}>
        {name}
      </th>
      <td>{name === undefined ? '' : brief(shown)}</td>
      <td>{name === undefined ? '' : brief(sd)}</td>
    </>
  );
}

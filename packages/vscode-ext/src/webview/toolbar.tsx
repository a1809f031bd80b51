import type { JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { counted } from '../shared/labels.js';
import type { Preview } from '../shared/preview.js';
import type { Action, State } from '../shared/protocol.js';
import { tell } from './host.js';
import { Icon } from './icon.js';
import { Menu } from './menu.js';

const CODE = [
  ['core', '@whiten/core'],
  ['tfjs', 'TensorFlow.js'],
  ['danfo', 'danfo.js'],
] as const;

export function Toolbar({
  state,
  preview,
  copied,
}: {
  state: State;
  preview?: Preview;
  copied?: { text: string };
}): JSX.Element {
  const { status, revision, file, where } = state;
  const ready = preview !== undefined && status.kind === 'ready';
  const disabled = !ready && status.kind !== 'applied';
  const frozen = status.kind === 'applied' || status.kind === 'detached';
  const act = (action: Action) => (): void => tell({ type: 'action', action, revision });
  const choose = (inverse: boolean) => (): void => tell({ type: 'chooseModel', inverse });
  const size =
    preview &&
    `${counted(preview.samples, 'sample')} × ${counted(preview.statistics.before.names.length, 'feature')}`;
  return (
    <header class="toolbar">
      <div class="title">
        <h1 title={file}>{file}</h1>
        <span class="muted">{[where, size].filter(Boolean).join(' · ')}</span>
      </div>
      <div class="actions">
        <button
          type="button"
          class="primary"
          disabled={!ready}
          onClick={act('apply')}
          title="Replace the numbers in the document"
        >
          Apply
        </button>
        <button type="button" disabled={disabled} onClick={act('copy')} title="Copy the resulting text">
          Copy
        </button>
        <button
          type="button"
          disabled={disabled}
          onClick={act('open')}
          title="Open the resulting text as a new document"
        >
          Open as new
        </button>
        <Menu
          label="Model"
          items={[
            { label: 'Save model…', disabled, run: act('saveModel') },
            { label: 'Apply a saved model…', disabled: frozen, run: choose(false) },
            { label: 'Apply the inverse of a saved model…', disabled: frozen, run: choose(true) },
          ]}
        />
        <Menu
          label="Code"
          items={CODE.map(([target, name]) => ({
            label: `Copy as code for ${name}`,
            disabled,
            run: act(target),
          }))}
        />
      </div>
      {status.kind === 'working' && (
        <div class="working">
          <div class="progress" role="progressbar" aria-label={status.stage} />
          <div class="toast">
            {status.stage}…
            <button type="button" onClick={() => tell({ type: 'cancel' })}>
              Cancel
            </button>
          </div>
        </div>
      )}
      <Confirmation copied={copied} />
    </header>
  );
}

function Confirmation({ copied }: { copied?: { text: string } }): JSX.Element {
  const [expired, setExpired] = useState<object>();
  useEffect(() => {
    const timer = setTimeout(() => setExpired(copied), 3000);
    return () => clearTimeout(timer);
  }, [copied]);
  return (
    <div role="status">
      {copied && copied !== expired && (
        <div class="toast">
          <Icon name="done" />
          {copied.text}
        </div>
      )}
    </div>
  );
}

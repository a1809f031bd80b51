import { render } from 'preact';
import type { Outcome } from '../shared/preview.js';
import type { ToPage } from '../shared/protocol.js';
import { App } from './app.js';
import { tell } from './host.js';
import './styles/base.css';
import './styles/controls.css';
import './styles/figures.css';

const root = document.body.appendChild(document.createElement('div'));
let source: number | undefined;
let outcome: Outcome | undefined;
let copied: { text: string } | undefined;

addEventListener('message', ({ data }: MessageEvent<ToPage>) => {
  if (!data?.state) return;
  if (data.state.source !== source) [outcome, copied] = [undefined, undefined];
  source = data.state.source;
  outcome = data.outcome ?? outcome;
  if (data.copied) copied = { text: data.copied };
  render(<App key={source} state={data.state} outcome={outcome} copied={copied} />, root);
  // Marks the moment after the plots are painted, for the benchmark and the developer tools.
  if (data.outcome) requestAnimationFrame(() => setTimeout(() => performance.mark('previewed')));
});
tell({ type: 'ready' });

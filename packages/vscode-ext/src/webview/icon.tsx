import type { JSX } from 'preact';

const CIRCLE = 'M8 1.5a6.5 6.5 0 1 0 0 13a6.5 6.5 0 1 0 0-13';
const PATHS = {
  info: `${CIRCLE}M8 7v4.5M8 4.6v.2`,
  warning: 'M8 2L1.5 13.5h13zM8 6v4M8 11.7v.2',
  error: `${CIRCLE}M5.5 5.5l5 5M10.5 5.5l-5 5`,
  done: `${CIRCLE}M5 8.3l2 2l4-4.3`,
  play: 'M5 3v10l8-5z',
  down: 'M4 6l4 4l4-4',
};

export type IconName = keyof typeof PATHS;

export function Icon({ name }: { name: IconName }): JSX.Element {
  return (
    <svg class={`icon ${name}`} viewBox="0 0 16 16" aria-hidden="true">
      <path d={PATHS[name]} />
    </svg>
  );
}

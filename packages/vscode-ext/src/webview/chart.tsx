import { type PlotOptions, plot } from '@observablehq/plot';
import type { JSX, RefObject } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';

/** The width of an element, kept up to date; 0 until it is measured. */
export function useWidth(element: RefObject<HTMLElement | null>): number {
  const [width, setWidth] = useState(0);
  useLayoutEffect(() => {
    const target = element.current;
    if (!target) return undefined;
    // A hidden tab has no width, and should keep its figures.
    const measure = (): void => setWidth((last) => target.clientWidth || last);
    const observer = new ResizeObserver(measure);
    observer.observe(target);
    measure();
    return () => observer.disconnect();
  }, []);
  return width;
}

/** Draws a plot at the width available, and again when that or one of the `inputs` changes. */
export function Chart({
  options,
  inputs,
  label,
}: {
  options(width: number): PlotOptions;
  inputs: unknown[];
  label: string;
}): JSX.Element {
  const holder = useRef<HTMLDivElement>(null);
  const width = useWidth(holder);
  useLayoutEffect(() => {
    if (width === 0) return;
    const figure = plot({ width, ...options(width) });
    // The content security policy allows no inline style sheet; figures.css does its work.
    figure.querySelector('style')?.remove();
    holder.current?.replaceChildren(figure);
  }, [width, ...inputs]);
  return <div class="chart" ref={holder} role="img" aria-label={label} />;
}

// What a scatter plot shows, and the motion from one scene to the next.
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { Point, Stage } from '../shared/preview.js';

export const MOVE_MS = 700;

export interface Scene {
  points: Point[];
  ellipse: Point[];
  /** The lower left and the upper right corner of the view. */
  view: Point[];
}

/** With `equal`, the view is square. With `origin`, it takes in the origin if that is near, so that centring shows. */
export function sceneOf(
  { points, ellipse }: Stage,
  { equal, origin }: { equal: boolean; origin: boolean },
): Scene {
  const all = [...points, ...ellipse];
  if (all.length === 0)
    return {
      points,
      ellipse,
      view: [
        [-1, -1],
        [1, 1],
      ],
    };
  const extents = [0, 1].map((axis) => {
    const values = all.map((point) => point[axis]);
    return [Math.min(...values), Math.max(...values)];
  });
  const size = Math.max(...extents.map(([low, high]) => high - low));
  const near = origin && extents.flat().every((edge) => Math.abs(edge) < 4 * size);
  const boxes = near ? extents.map(([low, high]) => [Math.min(low, 0), Math.max(high, 0)]) : extents;
  const halves = boxes.map(([low, high]) => 0.54 * (high - low));
  const corner = (sign: number): Point =>
    boxes.map(
      ([low, high], axis) => (low + high) / 2 + sign * ((equal ? Math.max(...halves) : halves[axis]) || 1),
    ) as Point;
  return { points, ellipse, view: [corner(-1), corner(1)] };
}

/** Glides to each new scene, unless it has other points or the user prefers no motion. */
export function useMotion(target: Scene): Scene {
  const [moving, setMoving] = useState<Scene>(target);
  const current = useRef(target);
  const still =
    current.current.points.length !== target.points.length ||
    document.body.classList.contains('vscode-reduce-motion') ||
    matchMedia('(prefers-reduced-motion: reduce)').matches;
  useLayoutEffect(() => {
    const from = current.current;
    const start = performance.now();
    let frame = 0;
    const advance = (): void => {
      const t = still || from === target ? 1 : (performance.now() - start) / MOVE_MS;
      current.current = t >= 1 ? target : between(from, target, t * t * (3 - 2 * t));
      setMoving(current.current);
      if (t < 1) frame = requestAnimationFrame(advance);
    };
    advance();
    return () => cancelAnimationFrame(frame);
  }, [target]);
  return still ? target : moving;
}

function between(from: Scene, to: Scene, t: number): Scene {
  const mix = (part: keyof Scene): Point[] =>
    to[part].map(([x, y], i) => {
      const [x0, y0] = from[part][i] ?? [x, y];
      return [x0 + (x - x0) * t, y0 + (y - y0) * t];
    });
  return { points: mix('points'), ellipse: mix('ellipse'), view: mix('view') };
}

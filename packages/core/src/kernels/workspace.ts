import binary from '../../generated/kernels.js';
import { WhitenError } from '../errors.js';
import type { Kernels } from './contract.js';

declare const WebAssembly: {
  Module: new (bytes: Uint8Array) => object;
  Instance: new (module: object) => { exports: Kernels };
};

/** A stretch of the kernels' memory: its address, and a view of it. */
export interface Region {
  at: number;
  values: Float64Array;
}

export type Workspace<Name extends string> = Record<Name, Region> & { kernels: Kernels };

const PAGE = 65_536;
/** Spare values after each region, which the kernels' whole-vector steps may touch. */
const SLACK = 8;
/** A memory cannot shrink, so one larger than this is dropped once it is mostly unused. */
const KEPT_BYTES = 2 ** 27;

let compiled: object | undefined;
let kernels: Kernels | undefined;
let current: { owner: symbol; workspace: Workspace<never> } | undefined;

/**
 * Lays out uninitialized regions of the given sizes in the one memory that all calls share.
 * They are valid until the next layout. An `owner` can then ask whether its layout still stands.
 */
export function layOut<Name extends string>(sizes: Record<Name, number>, owner?: symbol): Workspace<Name> {
  const bytesOf = (size: number): number => Math.ceil((size + SLACK) / 8) * 64;
  let bytes = 0;
  for (const name in sizes) bytes += bytesOf(sizes[name]);
  if (!kernels || kernels.memory.buffer.byteLength > Math.max(KEPT_BYTES, 4 * bytes)) kernels = instantiate();
  const lacking = bytes - kernels.memory.buffer.byteLength;
  if (lacking > 0) kernels.memory.grow(Math.ceil(lacking / PAGE));

  const { buffer } = kernels.memory;
  const regions: Record<string, Region | Kernels> = { kernels };
  let at = 0;
  for (const name in sizes) {
    regions[name] = { at, values: new Float64Array(buffer, at, sizes[name]) };
    at += bytesOf(sizes[name]);
  }
  const workspace = regions as Workspace<Name>;
  current = owner && { owner, workspace };
  return workspace;
}

/** The owner's last layout, if nothing has used the memory since. */
export function standingLayout<Name extends string>(owner: symbol): Workspace<Name> | undefined {
  return current?.owner === owner ? (current.workspace as Workspace<Name>) : undefined;
}

/** Gives back the memory of a large job. */
export function releaseMemory(): void {
  if (kernels && kernels.memory.buffer.byteLength > KEPT_BYTES) kernels = current = undefined;
}

/** The same region as float32 values. */
export function singles({ at, values }: Region): Float32Array {
  return new Float32Array(values.buffer, at, values.length);
}

function instantiate(): Kernels {
  try {
    if (!compiled) {
      const bytes = new Uint8Array(binary.length);
      for (let i = 0; i < bytes.length; i++) bytes[i] = binary.charCodeAt(i);
      compiled = new WebAssembly.Module(bytes);
    }
    return new WebAssembly.Instance(compiled).exports;
  } catch (cause) {
    throw new WhitenError(
      'environment',
      `Whitening needs WebAssembly with SIMD, which did not start here (${cause}). `,
      "Under a content security policy, add 'wasm-unsafe-eval' to script-src; otherwise use Node 20 or a ",
      'current browser, with WebAssembly enabled. The scalers work without it.',
    );
  }
}

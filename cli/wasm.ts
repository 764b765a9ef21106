import { setFlagsFromString } from 'node:v8';

/**
 * For a command that makes a few queries and leaves. V8 would optimise Prisma's WebAssembly in the background, which
 * costs more than the rest of the command, and wait for that at exit. A codec needs it, so this is not the default.
 */
export function skipWasmOptimiser(): void {
  setFlagsFromString('--no-wasm-tier-up');
  setFlagsFromString('--no-wasm-dynamic-tiering');
}

/** Undoes that for what is compiled from now on, such as a codec. Prisma's module, once loaded, stays as it is. */
export function resumeWasmOptimiser(): void {
  setFlagsFromString('--wasm-dynamic-tiering');
}

import { spawn } from 'node:child_process';
import { availableParallelism, tmpdir } from 'node:os';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { withFolder } from '../lib/disk.ts';
import { packageRoot } from '../lib/install.ts';

/** One line of the table: our figure beside a baseline from the same run. */
export interface Row {
  name: string;
  unit: 's' | 'ms' | 'MB' | 'kB' | '/s';
  figure: number;
  baseline?: { name: string; figure: number };
  /**
   * `timesFaster` is the least baseline / figure. `atMostTimes` and `atLeastTimes` bound figure / baseline, and
   * `atMost` the figure itself.
   */
  target?: { timesFaster: number } | { atMostTimes: number } | { atLeastTimes: number } | { atMost: number };
  note?: string;
}

/** Each bench/<name>.ts exports one as `run`. `scratch` is an empty folder, removed afterwards. */
export type Bench = (scratch: string) => Promise<Row[]>;

/** The built command, to be followed by its arguments. */
export const earwitness: string[] = [process.execPath, join(packageRoot, 'dist', 'earwitness.js')];

/** The same, but it reports its memory as it exits, for `peakMbOf`. */
export const earwitnessWithMemory: string[] = earwitness.toSpliced(
  1,
  0,
  '--import',
  `data:text/javascript,process.on('exit',()=>console.error('peak kB',process.resourceUsage().maxRSS))`,
);

export function peakMbOf({ stderr }: Timing): number {
  return Number(/peak kB (\d+)/.exec(stderr)?.[1]) / 1000;
}

export function median(values: number[]): number {
  const sorted = values.toSorted((a, b) => a - b);
  return (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2;
}

/** Runs `measure` several times, one after another. */
export async function repeat<T>(times: number, measure: (run: number) => Promise<T>): Promise<T[]> {
  const results: T[] = [];
  for (let run = 0; run < times; run++) results.push(await measure(run));
  return results;
}

export async function elapsedMs(work: () => unknown): Promise<number> {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

export interface Timing {
  wallSeconds: number;
  /** User and system time, of the process and all its children. */
  cpuSeconds: number;
  stdout: string;
  stderr: string;
}

/** Times a whole process, and throws if it fails. */
export async function timeProcess(
  command: string[],
  options: { cwd?: string; env?: Record<string, string> } = {},
): Promise<Timing> {
  const start = performance.now();
  // Node cannot read a child's processor time, but a shell can.
  const child = spawn('bash', ['-c', '"$@" 3>&- || exit; times >&3', 'bench', ...command], {
    cwd: options.cwd,
    env: { ...process.env, LC_NUMERIC: 'C', ...options.env },
    stdio: ['ignore', 'pipe', 'pipe', 'pipe'],
  });
  const exited = new Promise((resolve, reject) => child.on('close', resolve).on('error', reject));
  const [stdout, stderr, times] = await Promise.all(
    child.stdio.slice(1).map((stream) => text(stream as NodeJS.ReadableStream)),
  );
  if ((await exited) !== 0) throw new Error(`${command.slice(0, 3).join(' ')} failed:\n${stderr}`);
  const cpuSeconds = [...times.matchAll(/(\d+)m([\d.]+)s/g)].reduce(
    (sum, [, m, s]) => sum + 60 * Number(m) + Number(s),
    0,
  );
  return { wallSeconds: (performance.now() - start) / 1000, cpuSeconds, stdout, stderr };
}

export function withScratch<T>(use: (folder: string) => Promise<T>): Promise<T> {
  return withFolder(tmpdir(), 'earwitness-bench-', use);
}

/** A command that runs a shell script on every core, with `each` of the files as its arguments. */
export function onAllCores(script: string, files: string[], each = 1): string[] {
  const xargs = `xargs -0 -P ${availableParallelism()} -n ${each} bash -ec "$0" bench`;
  return ['bash', '-c', `printf '%s\\0' "$@" | ${xargs}`, script, ...files];
}

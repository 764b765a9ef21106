import { existsSync, mkdtempSync, readdirSync, renameSync, rmdirSync, rmSync } from 'node:fs';
import { mkdir, open, rename, type FileHandle } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { syncFolder } from '../disk.ts';
import type { Destination } from './deliver.ts';
import { isOccupied } from './occupied.ts';
import type { MatchProblem, Output } from './request.ts';

/** Where an output's files, and the spools, are written. */
export function folderOf(output: Output): string {
  if (output.kind === 'none') return tmpdir();
  return dirname(output.kind === 'pack' ? output.path : (output.paths[0] ?? '.'));
}

/** Keeps an output in a hidden folder until all of it is right, and removes that folder when the job ends or the process exits. */
export class Staging {
  readonly #output: Output;
  #folder?: string;
  /** The outermost folder that had to be made for the output. */
  #created?: string;
  #pack?: FileHandle;
  #flushing?: Promise<void>;

  constructor(output: Output) {
    this.#output = output;
  }

  async open(): Promise<void> {
    if (this.#output.kind === 'none') return;
    this.#created = await mkdir(resolve(folderOf(this.#output)), { recursive: true });
    process.on('exit', this.#remove);
    this.#folder = mkdtempSync(join(folderOf(this.#output), '.earwitness-'));
    if (this.#output.kind === 'pack') this.#pack = await open(this.#staged(0), 'wx', 0o600);
  }

  destination(clip: number, offset: number): Destination {
    const output = this.#output;
    if (output.kind === 'pack') return { fd: this.#pack!.fd, offset, checksumKey: output.checksumKey };
    return this.#folder ? { wav: this.#staged(clip) } : undefined;
  }

  /** Lets the disk catch up while the threads work, so that little is left to wait for at the end. */
  flushSoon(): void {
    if (this.#flushing || !this.#pack) return;
    this.#flushing = this.#pack.datasync().then(() => (this.#flushing = undefined));
    // A failed flush stays in place, for `commit` to throw.
    this.#flushing.catch(() => {});
  }

  /** The files that `commit` would lose. */
  async losses(): Promise<MatchProblem[]> {
    const output = this.#output;
    if (output.kind !== 'wavs' || output.overwrite) return [];
    const problems: MatchProblem[] = [];
    for (const [clip, path] of output.paths.entries())
      if (await isOccupied(path, this.#staged(clip)))
        problems.push({
          clip,
          cause: `would replace ${path}, which holds something else.`,
          fix: 'Choose another folder for --out, or add --overwrite.',
        });
    return problems;
  }

  async commit(): Promise<void> {
    const output = this.#output;
    // Without a pause, so that Ctrl-C cannot leave half of them in place.
    if (output.kind === 'wavs') output.paths.forEach((path, clip) => renameSync(this.#staged(clip), path));
    if (output.kind !== 'pack') return;
    await this.#flushing;
    await this.#pack!.sync();
    await rename(this.#staged(0), output.path);
    syncFolder(dirname(output.path));
  }

  async close(): Promise<void> {
    await this.#pack?.close();
    this.#remove();
  }

  #staged(clip: number): string {
    return join(this.#folder!, `${clip}`);
  }

  readonly #remove = (): void => {
    process.off('exit', this.#remove);
    if (!this.#folder || !existsSync(this.#folder)) return;
    // At an exit the threads are still running. Once the folder is renamed they can add nothing to it.
    renameSync(this.#folder, `${this.#folder}~`);
    rmSync(`${this.#folder}~`, { recursive: true, force: true });
    if (!this.#created) return;
    for (let made = resolve(folderOf(this.#output)); made.startsWith(this.#created); made = dirname(made))
      if (readdirSync(made).length === 0) rmdirSync(made);
  };
}

import { createHash } from 'node:crypto';
import manifest from '../../package.json' with { type: 'json' };
import type { ListenerRecord, RecordHead } from '../seal/record.ts';
import { Replayer, type Replay } from '../seal/replay.ts';
import { documentOf } from './document/document.ts';
import { htmlFile } from './document/html.ts';
import { markdownFile } from './document/markdown.ts';
import { reportOf, type Report } from './report.ts';
import { trialsCsv } from './trials-csv.ts';

export const thisRelease: string = manifest.version;
export const manifestFile = 'manifest.json';
export const hashedFiles = ['record.json', 'report.json', 'report.html', 'report.md', 'trials.csv'] as const;
export type HashedFile = (typeof hashedFiles)[number];

export interface Manifest {
  format: 1;
  /** The release of Earwitness that wrote the export. */
  release: string;
  fingerprint: string;
  /** SHA-256, by file name. */
  files: Record<string, string>;
}

/** The files whose look may change from one release to the next, each in pieces. */
export function renderings(fold: Replay, report: Report): [HashedFile, Iterable<string>][] {
  const parts = documentOf(report);
  return [
    ['report.json', [`${JSON.stringify(report, null, 2)}\n`]],
    ['report.html', [htmlFile(report.title, parts)]],
    ['report.md', [markdownFile(parts)]],
    ['trials.csv', trialsCsv(fold, report)],
  ];
}

/** Adds to the end of a file. Each file is whole before the next begins, and the manifest comes last. */
export type Append = (name: string, bytes: Buffer) => void;

/** Writes an export as its listeners come. The same record always gives the same bytes. */
export class Exporter {
  readonly #replayer: Replayer;
  readonly #append: Append;
  readonly #hashes = new Map(hashedFiles.map((name) => [name, createHash('sha256')]));
  #separator = '';

  constructor({ format, seal, events }: RecordHead, append: Append) {
    this.#replayer = new Replayer({ format, seal, events });
    this.#append = append;
    this.#write('record.json', `${JSON.stringify({ format, seal, events }).slice(0, -1)},"listeners":[`);
  }

  add(listener: ListenerRecord): void {
    this.#replayer.add(listener);
    this.#write('record.json', this.#separator + JSON.stringify(listener));
    this.#separator = ',';
  }

  finish(release: string = thisRelease): Manifest {
    this.#write('record.json', ']}\n');
    const fold = this.#replayer.finish();
    for (const [name, pieces] of renderings(fold, reportOf(fold)))
      for (const piece of pieces) this.#write(name, piece);
    const files = Object.fromEntries([...this.#hashes].map(([name, hash]) => [name, hash.digest('hex')]));
    const listing: Manifest = { format: 1, release, fingerprint: fold.fingerprint, files };
    this.#append(manifestFile, Buffer.from(`${JSON.stringify(listing, null, 2)}\n`));
    return listing;
  }

  #write(name: HashedFile, text: string): void {
    const bytes = Buffer.from(text);
    this.#hashes.get(name)!.update(bytes);
    this.#append(name, bytes);
  }
}

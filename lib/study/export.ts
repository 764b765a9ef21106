import { appendFileSync, renameSync } from 'node:fs';
import { lstat, open, readFile } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { Zip, ZipDeflate } from 'fflate';
import { sha256OfFile, withFolder } from '../disk.ts';
import { Refusal, type Problem } from '../refusal.ts';
import { Exporter, hashedFiles, manifestFile, type Append, type Manifest } from '../report/export-files.ts';
import type { Store } from '../store/store.ts';
import { openRecord, type OpenRecord } from './record.ts';

export interface Exported {
  out: string;
  fingerprint: string;
  files: string[];
}

const files = [...hashedFiles, manifestFile];

async function writeExport(record: OpenRecord, append: Append): Promise<Manifest> {
  const exporter = new Exporter(record, append);
  for await (const listener of record.listeners) exporter.add(listener);
  return exporter.finish();
}

/**
 * Writes an unsealed study's export into a folder. It replaces nothing but an untouched export of the same study.
 * No file takes its name until all are on disk, and the manifest takes its name last.
 */
export async function exportStudy(store: Store, id: string, dir: string): Promise<Exported> {
  if (!dir) throw new Refusal('invalid', { where: '--out', cause: 'It is empty.', fix: 'Name a folder.' });
  const record = await openRecord(store, id);
  return withFolder(dir, '.export-', async (staging) => {
    const { fingerprint } = await writeExport(record, (name, bytes) =>
      appendFileSync(join(staging, name), bytes),
    );
    const inTheWay = await filesInTheWay(dir, staging, fingerprint);
    if (inTheWay.length) throw new Refusal('conflict', inTheWay);
    for (const name of files) await flush(join(staging, name));
    // Without a pause in which Ctrl-C could be heard.
    for (const name of files) renameSync(join(staging, name), join(dir, name));
    return { out: resolve(dir), fingerprint, files };
  }).catch((error: NodeJS.ErrnoException) => {
    if (!error.syscall) throw error;
    throw new Refusal('invalid', {
      where: dir,
      cause: `The export could not be written (${error.message}).`,
      fix: 'Name a folder that you can write to, on a disk with room.',
    });
  });
}

/** The same files, as one zip. */
export async function exportZip(store: Store, id: string): Promise<Uint8Array> {
  const packed: Uint8Array[] = [];
  const zip = new Zip((error, bytes) => {
    if (error) throw error;
    packed.push(bytes);
  });
  let file: ZipDeflate | undefined;
  const endFile = () => file?.push(new Uint8Array(), true);
  await writeExport(await openRecord(store, id), (name, bytes) => {
    if (file?.filename !== name) {
      endFile();
      zip.add((file = new ZipDeflate(name, { level: 1 })));
    }
    file.push(bytes);
  });
  endFile();
  zip.end();
  return Buffer.concat(packed);
}

async function filesInTheWay(dir: string, staging: string, fingerprint: string): Promise<Problem[]> {
  const earlier: Partial<Manifest> | undefined = await readFile(join(dir, manifestFile), 'utf8')
    .then(JSON.parse)
    .catch(() => undefined);
  const problems: Problem[] = [];
  for (const name of files) {
    const path = join(dir, name);
    const found = await lstat(path).catch(() => undefined);
    if (!found) continue;
    const held = found.isFile() && (await sha256OfFile(path));
    const listed =
      earlier?.fingerprint === fingerprint && (name === manifestFile || earlier.files?.[name] === held);
    if (listed || held === (await sha256OfFile(join(staging, name)))) continue;
    problems.push({
      where: path,
      cause: 'It is already there, and is not from an unchanged export of this study.',
      fix: 'Move it, or name another folder.',
    });
  }
  return problems;
}

async function flush(path: string): Promise<void> {
  const file = await open(path, 'r+');
  await file.sync().finally(() => file.close());
}

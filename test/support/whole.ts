// The product streams a study's record a listener at a time. Tests of small studies take it whole.
import { Exporter } from '../../lib/report/export-files.ts';
import type { Pins } from '../../lib/report/pins.ts';
import { reportOf } from '../../lib/report/report.ts';
import { verifyExport as verifyBytes } from '../../lib/report/verify-export.ts';
import type { ListenerRecord, RecordHead } from '../../lib/seal/record.ts';
import { Replayer } from '../../lib/seal/replay.ts';
import type { Store } from '../../lib/store/store.ts';
import { openRecord } from '../../lib/study/record.ts';

export type StudyRecord = RecordHead & { listeners: ListenerRecord[] };

export async function studyRecord(store: Store, id: string): Promise<StudyRecord> {
  const record = await openRecord(store, id);
  const listeners = [];
  for await (const listener of record.listeners) listeners.push(listener);
  return { ...record, listeners };
}

export function buildReport(record: StudyRecord) {
  const replayer = new Replayer(record);
  for (const listener of record.listeners) replayer.add(listener);
  return reportOf(replayer.finish());
}

/** Every file of a record's export, by name. */
export function exportFiles(record: StudyRecord, release?: string): Map<string, string> {
  const files = new Map<string, string>();
  const exporter = new Exporter(record, (name, bytes) => files.set(name, `${files.get(name) ?? ''}${bytes}`));
  for (const listener of record.listeners) exporter.add(listener);
  exporter.finish(release);
  return files;
}

export const verifyExport = (files: Map<string, string>, pins?: Pins) =>
  verifyBytes(new Map([...files].map(([name, text]) => [name, Buffer.from(text)])), pins);

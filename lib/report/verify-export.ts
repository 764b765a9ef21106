import { hash } from 'node:crypto';
import { z } from 'zod';
import { Refusal, type Problem } from '../refusal.ts';
import { differences } from '../seal/differences.ts';
import type { StudyRecord } from '../seal/record.ts';
import type { Replay } from '../seal/replay.ts';
import { holdersOf } from '../seal/verify-chains.ts';
import { guarded, verifyRecord } from '../seal/verify.ts';
import { hashedFiles, manifestFile, renderings, thisRelease, type Manifest } from './export-files.ts';
import { parsed, parsedRecord } from './export-json.ts';
import type { Report, Verdict } from './model.ts';
import { mistypedPins, typed, unmetPins, type Pins } from './pins.ts';
import { reportOf } from './report.ts';

export interface Verification {
  title: string;
  fingerprint: string;
  verdict: Verdict;
  sentence: string;
  /** The release that wrote the export. */
  release: string;
  /** False where another release wrote the HTML, Markdown and CSV, so that only their hashes were checked. */
  renderedAgain: boolean;
  fingerprintPinned: boolean;
  receipts: { receipt: string; listener: string }[];
}

const mostProblems = 40;

const manifestSchema = z.strictObject({
  format: z.literal(1, 'This format needs a later release of Earwitness'),
  release: z.string().regex(/^\d+\.\d+\.\d+[\w.+-]*$/),
  fingerprint: z.string(),
  files: z.record(z.enum(hashedFiles), z.string()),
});

/** Returns only if the export is whole and its report follows from it. Otherwise it refuses, saying where. */
export function verifyExport(files: Map<string, Buffer>, pins: Pins = {}): Verification {
  refuse(mistypedPins(pins));
  const absent = [manifestFile, ...hashedFiles].filter((name) => !files.has(name));
  refuse(absent.map((where) => ({ where, cause: 'It is missing from the export.' })));
  const { release, fingerprint, files: hashes } = readManifest(files.get(manifestFile)!);
  const record = parsedRecord(files.get('record.json')!, 'record.json') as StudyRecord;
  const report = parsed(files.get('report.json')!, 'report.json') as Report;
  const renderedAgain = release === thisRelease;

  const { problems: inRecord, fold } = verifyRecord(record, fingerprint);
  const pinned = (pins.receipts ?? []).map(typed);
  const holders = fold && holdersOf(record, fingerprint, pinned);
  refuse([
    ...unmetPins(pins, fingerprint, holders),
    ...inFile('record.json', inRecord),
    ...(fold ? guarded('record.json', () => reportProblems(files, fold, report, renderedAgain)) : []),
    ...hashedFiles
      .filter((name) => hash('sha256', files.get(name)!) !== hashes[name])
      .map((where) => ({ where, cause: `Its SHA-256 is not the one in ${manifestFile}.` })),
  ]);
  const { title, verdict, sentence } = report;
  const receipts = pinned.map((receipt) => ({ receipt, listener: holders!.get(receipt)! }));
  const fingerprintPinned = pins.fingerprint !== undefined;
  return { title, fingerprint, verdict, sentence, release, renderedAgain, fingerprintPinned, receipts };
}

/** The renderings are made from the stated report, whose last digits are those of the machine that wrote it. */
function reportProblems(
  files: Map<string, Buffer>,
  fold: Replay,
  stated: Report,
  render: boolean,
): Problem[] {
  const wrong = differences(stated, JSON.parse(JSON.stringify(reportOf(fold))), '');
  if (wrong.length || !render) return inFile('report.json', wrong);
  return renderings(fold, stated).flatMap(([name, pieces]) => {
    const line = firstWrongLine(files.get(name)!, pieces);
    return line ? { where: `${name}, line ${line}`, cause: 'It is not what the record gives.' } : [];
  });
}

function firstWrongLine(found: Buffer, pieces: Iterable<string>): number | undefined {
  const lineAt = (end: number) =>
    found.subarray(0, end).reduce((line, byte) => line + Number(byte === 10), 1);
  let at = 0;
  for (const piece of pieces) {
    const due = Buffer.from(piece);
    if (!due.equals(found.subarray(at, at + due.length)))
      return lineAt(at + due.findIndex((byte, i) => byte !== found[at + i]));
    at += due.length;
  }
  return at < found.length ? lineAt(at) : undefined;
}

function readManifest(bytes: Buffer): Manifest {
  const { data, error } = manifestSchema.safeParse(parsed(bytes, manifestFile));
  const issues = error?.issues.map(({ path, message }) => ({ where: path.join('.'), cause: `${message}.` }));
  refuse(inFile(manifestFile, issues ?? []));
  return data!;
}

function inFile(name: string, problems: Problem[]): Problem[] {
  return problems.map((problem) => ({
    ...problem,
    where: problem.where ? `${name}, ${problem.where}` : name,
  }));
}

function refuse(problems: Problem[]): void {
  if (!problems.length) return;
  const more = problems.length - mostProblems;
  const rest = more > 0 ? [{ cause: `There are ${more} more problems.` }] : [];
  throw new Refusal('invalid', [...problems.slice(0, mostProblems), ...rest]);
}

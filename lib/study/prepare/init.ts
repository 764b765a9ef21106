import { existsSync } from 'node:fs';
import { mkdir, rm, writeFile } from 'node:fs/promises';
import { join, relative, resolve, sep } from 'node:path';
import { packageRoot } from '../../install.ts';
import type { ListedClip } from '../../protocol/design.ts';
import { cellOf, listedPath, type Entry } from '../../protocol/input/clip-list.ts';
import { distinct, groupBy } from '../../protocol/input/collections.ts';
import { noFindings, type Findings } from '../../protocol/input/findings.ts';
import { starterClipList, starterNames, starterStudy, type Starter } from '../../protocol/input/starter.ts';
import { counted, inWords } from '../../protocol/input/words.ts';
import { Refusal, type Problem } from '../../refusal.ts';
import { clipsFromFolders } from './clip-source.ts';
import { Files } from './files.ts';

export interface Started {
  studyFile: string;
  clipList: string;
  baseline: string;
  candidates: string[];
  clips: ListedClip[];
  warnings: Problem[];
}

/** Names each folder by the last step of its path that tells it from the others: `run1/audio` is `run1`. */
function conditionNames(folders: string[]): string[] {
  const steps = folders.map((folder) => resolve(folder).normalize('NFC').split(sep).reverse());
  const namesAt = (depth: number) =>
    steps.map((own) => (own[depth] ?? '').replace(/^[=+@\s-]+|\p{Cc}/gu, '').trim());
  const tries = steps[0].map((_, depth) => namesAt(depth));
  tries.push(namesAt(0).map((name, i) => `${namesAt(1)[i]}-${name}`));
  const apart = tries.find((names) => names.every(Boolean) && distinct(names).length === names.length);
  return apart ?? namesAt(0).map((name, i) => `${name}${i + 1}`);
}

/** Files with no partner are listed like any other, so that the seal records them. This names them, and returns the rest. */
function paired(entries: Entry[], baseline: string, { warnings }: Findings): Entry[] {
  const cells = [...groupBy(entries, cellOf).values()];
  const hasBaseline = (cell: Entry[]) => cell.some((clip) => clip.condition === baseline);
  const warn = (alone: Entry[][], outcome: string, otherwise: string) => {
    const paths = alone.flat().map((entry) => entry.path);
    if (paths.length)
      warnings.push({
        cause: `For want of a partner, ${counted(paths.length, 'file')} ${outcome}: ${inWords(paths, Infinity)}.`,
        fix: `Give partners the same prompt and seed in the clip list, or ${otherwise}.`,
      });
  };
  warn(
    cells.filter((cell) => !hasBaseline(cell)),
    'will stop the seal',
    'list each such pair under "dropped" with a reason',
  );
  warn(
    cells.filter((cell) => hasBaseline(cell) && cell.length === 1),
    'will not be heard',
    'leave it for the report to say so',
  );
  return cells.filter((cell) => hasBaseline(cell) && cell.length > 1).flat();
}

async function writeNew(folder: string, texts: [path: string, text: string][]): Promise<void> {
  const written: string[] = [];
  try {
    await mkdir(folder, { recursive: true });
    for (const [path, text] of texts) {
      await writeFile(path, text, { flag: 'wx' });
      written.push(path);
    }
  } catch (error) {
    for (const path of written) await rm(path);
    const cause = `The files cannot be written to ${folder} (${(error as NodeJS.ErrnoException).code}).`;
    throw new Refusal('unavailable', { cause, fix: 'Choose another folder with --out.' });
  }
}

/**
 * Writes a study file and a clip list into `out` from one folder a condition, and never overwrites. The baseline is the
 * folder named `base` or `baseline`, since a shell's wildcard may put it anywhere, and otherwise the first.
 */
export async function initStudy(folders: string[], out: string): Promise<Started> {
  if (folders.length < 2 || distinct(folders.map((folder) => resolve(folder))).length < folders.length)
    throw new Refusal('invalid', {
      cause: 'A study needs two or more different folders.',
      fix: "Give the baseline's, then each candidate's.",
    });
  const findings = noFindings();
  const { problems, warnings } = findings;
  const [studyFile, clipList] = [starterNames.study, starterNames.clips].map((name) => join(out, name));
  for (const path of [studyFile, clipList].filter(existsSync))
    problems.push({ cause: `${path} already exists.`, fix: 'Move it, or choose another folder with --out.' });

  const conditions = conditionNames(folders);
  const baseline = conditions.find((name) => /^base(line)?$/i.test(name)) ?? conditions[0];
  const candidates = conditions.filter((name) => name !== baseline);
  const references = new Map(conditions.map((name, i) => [name, { path: folders[i], from: '.' }]));
  const { entries, whole } = clipsFromFolders(references, new Files(findings), findings);
  const partnered = paired(entries, baseline, findings);
  const clips = entries.map((clip) => ({
    ...clip,
    path: listedPath(relative(out, clip.path)),
  }));
  const example = (condition: string) => entries.find((entry) => entry.condition === condition)!.path;
  for (const candidate of whole ? candidates : [])
    if (!partnered.some((clip) => clip.condition === candidate))
      problems.push({
        cause: `No file of ${candidate} has a partner in ${baseline}: their names are like ${example(candidate)} and ${example(baseline)}.`,
        fix: "Give partners the same name but for each folder's prefix or suffix, or write a clip list.",
      });
  if (problems.length) throw new Refusal('invalid', problems);

  // A relative path keeps the author's home folder out of a file that is sealed and published.
  const schema = listedPath(relative(out, join(packageRoot, 'dist', 'study.schema.json')));
  const title = `${inWords(candidates, 3)} against ${baseline}`;
  const starter: Starter = { title, baseline, candidates, clips, schema };
  await writeNew(out, [
    [studyFile, starterStudy(starter)],
    [clipList, starterClipList(starter)],
  ]);
  return { studyFile, clipList, baseline, candidates, clips, warnings };
}

import { existsSync } from 'node:fs';
import { dirname, join, posix, relative } from 'node:path';
import type { ClipUse, ListedClip } from '../../protocol/design.ts';
import { isAudioName } from '../../protocol/folders.ts';
import { clipListText } from '../../protocol/input/clip-list-text.ts';
import { clipListColumns, listedPath } from '../../protocol/input/clip-list.ts';
import { distinct, groupBy } from '../../protocol/input/collections.ts';
import { noFindings } from '../../protocol/input/findings.ts';
import { limits } from '../../protocol/input/limits.ts';
import { readTable } from '../../protocol/table.ts';
import type { Condition } from '../../protocol/templates.ts';
import { pathProblem } from '../../protocol/upload.ts';
import { Refusal, type Problem } from '../../refusal.ts';
import { clipsFromFolders } from '../prepare/clip-source.ts';
import { Files } from '../prepare/files.ts';
import { writeDraftFile, type Draft } from './folder.ts';
import { readStudyFile, writeSettings } from './study-file.ts';

/** A draft's clips, faulty ones included, so that they can be shown and mended. */
export interface ClipList {
  /** The list's path in the draft. Absent where the study file maps conditions to folders. */
  file?: string;
  /** Their paths are within the draft, wherever the list lies. */
  clips: ListedClip[];
  /** Why writing these clips back would lose something. */
  problems: Problem[];
}

/** Where a path of the clip list at `list` leads. */
export function pathInDraft(list: string, path: string): string {
  return posix.join(posix.dirname(listedPath(list)), listedPath(path));
}

export function readClips(draft: Draft): ClipList {
  const named = readStudyFile(draft).form?.clips;
  const findings = noFindings();
  const files = new Files(findings, draft.dir);
  if (!named)
    return {
      clips: [],
      problems: [{ cause: 'The study file names no clips.', fix: 'Mend its text first.' }],
    };
  if (typeof named !== 'string') {
    const folders = Object.entries(named).map(
      ([condition, path]) => [condition, { path, from: draft.dir }] as const,
    );
    const { entries } = clipsFromFolders(new Map(folders), files, findings);
    return { clips: entries, problems: findings.problems };
  }

  const file = listedPath(named);
  const outside = pathProblem(file);
  if (outside || !existsSync(join(draft.dir, file)))
    return { file, clips: [], problems: outside ? [outside] : [] };
  const read = files.read({ path: file, from: draft.dir }, limits.tableBytes);
  if (!read) return { file, clips: [], problems: findings.problems };
  const request = { file, required: clipListColumns.slice(0, 3), optional: clipListColumns.slice(3) };
  const { rows, problems } = readTable(read.bytes, { ...request, maxRows: limits.clips });
  const clips = rows.map(({ cells: { path, condition, prompt, seed = '', use, text, ...columns } }) => ({
    path: pathInDraft(file, path),
    ...{ condition, prompt, seed, text, columns },
    use: (use?.toLowerCase() || 'trial') as ClipUse,
  }));
  return { file, clips, problems };
}

/** Rewrites the clip list. A study file that mapped conditions to folders gets a list in their place. */
export async function writeClips(
  draft: Draft,
  { file, problems }: ClipList,
  clips: ListedClip[],
): Promise<void> {
  if (problems.length) throw new Refusal('invalid', problems);
  const target = file ?? 'clips.csv';
  const views = distinct(clips.flatMap(({ columns }) => Object.keys(columns)));
  const rows = clips.map(({ path, condition, prompt, seed, use, text, columns }) => [
    listedPath(relative(join(draft.dir, dirname(target)), join(draft.dir, path))),
    ...[condition, prompt, seed, use, text],
    ...views.map((name) => columns[name]),
  ]);
  await writeDraftFile(draft, target, clipListText([...clipListColumns, ...views], rows));
  if (!file || readStudyFile(draft).text === undefined) await writeSettings(draft, { clips: target });
}

export function unlistedClips(files: string[], { clips }: ClipList): string[] {
  const listed = new Set(clips.map(({ path }) => path));
  return files.filter((path) => isAudioName(path) && !listed.has(path));
}

/** Each condition, with the number of its clips that are for trials. */
export function conditionsIn(clips: ListedClip[]): Condition[] {
  return [...groupBy(clips, ({ condition }) => condition)].map(([name, own]) => ({
    name,
    clips: own.filter(({ use }) => use === 'trial').length,
  }));
}

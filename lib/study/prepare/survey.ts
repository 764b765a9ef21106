import { hash } from 'node:crypto';
import { basename } from 'node:path';
import type { Design, Readings } from '../../protocol/design.ts';
import { listedPath, type Entry } from '../../protocol/input/clip-list.ts';
import type { Findings } from '../../protocol/input/findings.ts';
import { layOut, type Layout } from '../../protocol/input/layout.ts';
import { limits } from '../../protocol/input/limits.ts';
import { awaitedReadings } from '../../protocol/input/awaited-readings.ts';
import { readStudyFile, type StudyFile } from '../../protocol/input/study-file.ts';
import { clipsFromFolders, clipsFromList, type ClipSource } from './clip-source.ts';
import { Files, given } from './files.ts';
import { loadReadings } from './readings-file.ts';

/** All that can be known of a study without opening its audio. Where it could not be paired, it has no blocks. */
export interface Survey extends Layout {
  study: StudyFile;
  /** Each clip's file on disk, if it was found. */
  sources: (string | undefined)[];
  readings: Readings[];
  preregistration?: Design['preregistration'];
}

function listClips(
  { settings: { clips }, unread, locate }: StudyFile,
  from: string,
  files: Files,
  findings: Findings,
): ClipSource {
  if (typeof clips === 'string')
    return clipsFromList({ path: clips, from, where: locate('clips') }, files, findings);
  const folders = Object.entries(clips).map(
    ([name, path]) => [name, { path, from, where: locate('clips', name) }] as const,
  );
  const { entries, whole } = clipsFromFolders(new Map(folders), files, findings);
  return { entries, whole: whole && !unread.has('clips'), folder: from };
}

/** The clips still worth checking where there can be no pairs: all but those that may be dropped. */
function withoutPairs({ settings, unread }: StudyFile, entries: Entry[]): Layout {
  const dropped = new Set(settings.dropped.map(({ prompt, seed }) => JSON.stringify([prompt, seed])));
  const isDropped = ({ prompt, seed }: Entry) =>
    [seed, undefined].some((any) => dropped.has(JSON.stringify([prompt, any])));
  return {
    clips: unread.has('dropped') ? [] : entries.filter((entry) => !isDropped(entry)),
    blocks: [],
    practice: [],
  };
}

/** Reads a study file and the tables that it names, going on past each problem as far as it can. */
export function surveyStudy(
  file: string,
  within: string | undefined,
  findings: Findings,
): Survey | undefined {
  const files = new Files(findings, within);
  const read = files.read(given(file, within), limits.studyFileBytes);
  const study = read && readStudyFile(read.bytes, basename(file), findings);
  if (!study) return;
  const { settings, unread, locate } = study;
  const from = read.folder;

  const list = listClips(study, from, files, findings);
  const pairable = list.whole && !['blocks', 'dropped', 'panel'].some((key) => unread.has(key));
  const layout = pairable ? layOut(study, list.entries, findings) : withoutPairs(study, list.entries);
  const { clips, blocks } = layout;
  const home = typeof settings.clips === 'string' ? 'clip list' : 'study file';
  const correct = `Correct the path, which starts from the ${home}'s folder`;
  const advice = {
    fix: `${correct}, or list its pair under "dropped".`,
    inConsole: { fix: `${correct}, or drop the pair.` },
  };
  const sources = clips.map(({ path, where }) =>
    files.find({ path, where, from: list.folder, ifAbsent: { clip: path, ...advice } }),
  );
  const survey: Survey = { ...layout, study, sources, readings: [] };

  if (settings.readings && clips.length) {
    const reference = { path: settings.readings, from, where: locate('readings') };
    survey.readings = loadReadings(
      reference,
      { clips, list, checks: settings.checks, filed: [] },
      files,
      findings,
    );
  }
  findings.warnings.push(...awaitedReadings(settings.checks, survey.readings, blocks, clips));
  if (settings.preregistration) {
    const path = settings.preregistration;
    const document = files.read({ path, from, where: locate('preregistration') }, limits.documentBytes);
    survey.preregistration = document && { name: listedPath(path), sha256: hash('sha256', document.bytes) };
  }
  return survey;
}

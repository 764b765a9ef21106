import type { ListedClip } from '../../protocol/design.ts';
import type { Condition } from '../../protocol/templates.ts';
import type { Problem } from '../../refusal.ts';
import { outlineStudy } from '../prepare/outline.ts';
import { conditionsIn, readClips, unlistedClips } from './clip-list.ts';
import { draftFiles, type Draft } from './folder.ts';
import type { Form } from './form.ts';
import { inConsoleWords } from './problems.ts';
import { revisionOf } from './revision.ts';
import { readStudyFile, studyFileOf } from './study-file.ts';

/** A draft as the console shows it. Its audio has not been opened. */
export interface DraftView {
  id: string;
  revision: string;
  /** The study file's text. Absent until the first clips arrive. */
  studyFile?: string;
  ownStudyFile: boolean;
  /** Absent where the study file cannot be read. */
  form?: Form;
  conditions: Condition[];
  clips: ListedClip[];
  /** The number of uploaded clips that the clip list lacks. */
  unlisted: number;
  problems: Problem[];
}

export async function viewDraft(draft: Draft): Promise<DraftView> {
  const files = await draftFiles(draft);
  const revision = revisionOf(draft, files);
  const { text, form, own } = readStudyFile(draft);
  const list = readClips(draft);
  const outline =
    text === undefined ? undefined : await outlineStudy(studyFileOf(draft), { within: draft.dir });
  return {
    id: draft.id,
    revision,
    studyFile: text,
    ownStudyFile: own,
    form,
    conditions: conditionsIn(list.clips),
    clips: list.clips,
    unlisted: list.problems.length ? 0 : unlistedClips(files, list).length,
    problems: inConsoleWords(outline?.problems ?? [], form),
  };
}

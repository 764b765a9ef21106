import { join } from 'node:path';
import { summarise, type Summary } from '../../protocol/summary.ts';
import { isRefusal, Refusal, type Problem } from '../../refusal.ts';
import { amendStudy, type Amended, type AmendmentRequest } from '../amend.ts';
import type { Store } from '../open.ts';
import { prepareStudy } from '../prepare/study.ts';
import { sealStudy, type FileOptions } from '../seal.ts';
import { checkAgainstStore } from '../shared-clips.ts';
import { draftFiles, removeDraft, type Draft } from './folder.ts';
import { withLock } from './lock.ts';
import { inConsoleWords } from './problems.ts';
import { revisionOf } from './revision.ts';
import { readStudyFile, studyFileOf } from './study-file.ts';

type OnProgress = FileOptions['onProgress'];

export interface Checked {
  summary: Summary;
  warnings: Problem[];
}

/** Everything that sealing checks, storing nothing. */
export async function checkDraft(store: Store, draft: Draft, onProgress?: OnProgress): Promise<Checked> {
  const { form } = readStudyFile(draft);
  try {
    const { design, warnings } = await prepareStudy(studyFileOf(draft), { within: draft.dir, onProgress });
    warnings.push(...(await checkAgainstStore(store, design)));
    return { summary: summarise(design), warnings: inConsoleWords(warnings, form) };
  } catch (error) {
    throw isRefusal(error) ? new Refusal(error.kind, inConsoleWords(error.problems, form)) : error;
  }
}

/** Seals the draft once, and only as it was reviewed. */
export function sealDraft(
  store: Store,
  draft: Draft,
  revision: string,
  onProgress?: OnProgress,
): Promise<{ study: string }> {
  return withLock(draft, async () => {
    if (revision !== revisionOf(draft, await draftFiles(draft))) {
      throw new Refusal('conflict', {
        cause: 'This draft has changed since you reviewed it.',
        fix: 'Reload the page, and review it again.',
      });
    }
    const { study } = await sealStudy(store, studyFileOf(draft), { within: draft.dir, onProgress });
    await removeDraft(draft);
    return { study };
  });
}

/** Files an amendment whose files lie in a scratch draft, which is used up. */
export function amendFromDraft(
  store: Store,
  study: string,
  scratch: Draft,
  { note, ...files }: AmendmentRequest,
  onProgress?: OnProgress,
): Promise<Amended> {
  const paths = Object.entries(files).map(([kind, path]) => [
    kind,
    path && join(scratch.dir, path.normalize('NFC')),
  ]);
  return withLock(scratch, () =>
    amendStudy(
      store,
      study,
      { note, ...Object.fromEntries(paths) },
      { within: scratch.dir, onProgress },
    ).finally(() => removeDraft(scratch)),
  );
}

import 'server-only';
import type { AmendmentRequest } from '../../study/amend.ts';
import { receiveBatch, type Batch } from '../../study/drafts/batch.ts';
import { changeDraft, type ReadChange } from '../../study/drafts/change.ts';
import { studyFilesZip } from '../../study/drafts/download.ts';
import {
  createDraft,
  findDraft,
  removeDraft,
  type Draft,
  type DraftKind,
} from '../../study/drafts/folder.ts';
import { withLock } from '../../study/drafts/lock.ts';
import { amendFromDraft, checkDraft, sealDraft } from '../../study/drafts/seal.ts';
import { viewDraft, type DraftView } from '../../study/drafts/view.ts';
import { appStore } from '../store.ts';
import { jobResponse } from './job.ts';

export { changeSchema } from '../../study/drafts/change.ts';

async function draftOf(id: string): Promise<Draft> {
  return findDraft(await appStore(), id);
}

export async function begin(kind: DraftKind): Promise<{ id: string }> {
  return { id: (await createDraft(await appStore(), kind)).id };
}

export async function draftView(id: string): Promise<DraftView> {
  return viewDraft(await draftOf(id));
}

export async function change(id: string, changes: ReadChange[]): Promise<DraftView> {
  const draft = await draftOf(id);
  return withLock(draft, async () => {
    for (const one of changes) await changeDraft(draft, one);
    return viewDraft(draft);
  });
}

export async function discard(id: string): Promise<object> {
  const draft = await draftOf(id);
  await withLock(draft, () => removeDraft(draft));
  return {};
}

export async function upload(id: string, batch: Batch): Promise<object> {
  await receiveBatch(await draftOf(id), batch);
  return {};
}

export async function studyFiles(id: string): Promise<Uint8Array> {
  return studyFilesZip(await draftOf(id));
}

export async function check(id: string): Promise<Response> {
  const [store, draft] = [await appStore(), await draftOf(id)];
  return jobResponse((onProgress) => checkDraft(store, draft, onProgress));
}

export async function seal(id: string, revision: string): Promise<Response> {
  const [store, draft] = [await appStore(), await draftOf(id)];
  return jobResponse((onProgress) => sealDraft(store, draft, revision, onProgress));
}

export async function amend(study: string, scratch: string, request: AmendmentRequest): Promise<Response> {
  const [store, draft] = [await appStore(), await draftOf(scratch)];
  return jobResponse((onProgress) => amendFromDraft(store, study, draft, request, onProgress));
}

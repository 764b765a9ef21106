import { tooLarge, uploadLimits } from '@/lib/protocol/upload.ts';
import { Refusal, type Problem } from '@/lib/refusal.ts';
import type { Progress } from './api.ts';
import type { Picked } from './picked-files.ts';

export interface Failure extends Picked {
  problem: Problem;
  /** Whether a different file of this name is in the way. */
  exists?: boolean;
}

interface Options {
  replace?: boolean;
  /** In bytes. */
  onProgress(progress: Progress): void;
}

const lanes = 4;

/** Sends files to a draft, one a request, and gives back those that did not land. */
export async function uploadFiles(draft: string, picked: Picked[], options: Options): Promise<Failure[]> {
  const failures: Failure[] = [];
  const total = picked.reduce((sum, { file }) => sum + file.size, 0);
  let done = 0;
  let shownAt = 0;
  const queue = picked.values();
  const lane = async (): Promise<void> => {
    for (const item of queue) {
      let sent = 0;
      const advance = (bytes: number): void => {
        done += bytes - sent;
        sent = bytes;
        if (performance.now() - shownAt < 100) return;
        shownAt = performance.now();
        options.onProgress({ done, total });
      };
      const failure = await uploadFile(draft, item, !!options.replace, advance);
      advance(item.file.size);
      if (failure) failures.push(failure);
    }
  };
  options.onProgress({ done, total });
  await Promise.all(Array.from({ length: lanes }, lane));
  return failures;
}

/** The same, over any files of the same names, and refusing unless every one lands. */
export async function uploadAll(
  draft: string,
  picked: Picked[],
  onProgress: Options['onProgress'],
): Promise<void> {
  const failures = await uploadFiles(draft, picked, { replace: true, onProgress });
  if (failures.length)
    throw new Refusal(
      'invalid',
      failures.map(({ problem }) => problem),
    );
}

/** By XMLHttpRequest, because fetch tells nothing of an upload's progress. */
async function uploadFile(
  draft: string,
  item: Picked,
  replace: boolean,
  onSent: (bytes: number) => void,
): Promise<Failure | undefined> {
  if (item.file.size > uploadLimits.fileBytes) return { ...item, problem: tooLarge(item.path) };
  const request = new XMLHttpRequest();
  const query = new URLSearchParams({ path: item.path, bytes: `${item.file.size}`, replace: `${replace}` });
  request.open('PUT', `/api/console/drafts/${draft}/files?${query}`);
  request.responseType = 'json';
  request.upload.onprogress = ({ loaded }) => onSent(loaded);
  await new Promise((resolve) => {
    request.onloadend = resolve;
    request.send(item.file);
  });
  if (request.status === 200) return undefined;
  const unexplained: Problem =
    request.status === 413
      ? {
          cause: `A proxy turned ${item.path} away as too large.`,
          fix: "Raise the proxy's limit on request bodies.",
        }
      : { cause: `${item.path} was cut off on its way, and was not kept.`, fix: 'Try again.' };
  return { ...item, problem: request.response?.problems?.[0] ?? unexplained, exists: request.status === 409 };
}

import { mapInLanes } from '@/lib/lanes.ts';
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
/** A request costs far more than a small file does, so those share one. nginx takes an address of 8 kB by default. */
const batchLimits = { bytes: 4_000_000, queryLength: 4_000 };

const sizeOf = (items: Picked[]): number => items.reduce((sum, { file }) => sum + file.size, 0);
const queryOf = ({ path, file }: Picked): string => `${new URLSearchParams({ path, bytes: `${file.size}` })}`;

function* batches(picked: Picked[]): Generator<Picked[]> {
  let [start, bytes, length] = [0, 0, 0];
  for (const [i, item] of picked.entries()) {
    const [ownBytes, ownLength] = [item.file.size, queryOf(item).length + 1];
    if (i > start && (bytes + ownBytes > batchLimits.bytes || length + ownLength > batchLimits.queryLength)) {
      yield picked.slice(start, i);
      [start, bytes, length] = [i, 0, 0];
    }
    bytes += ownBytes;
    length += ownLength;
  }
  if (picked.length) yield picked.slice(start);
}

/** Sends files to a draft, and gives back those that did not land. */
export async function uploadFiles(draft: string, picked: Picked[], options: Options): Promise<Failure[]> {
  const url = `/api/console/drafts/${draft}/files?replace=${!!options.replace}`;
  const failures: Failure[] = [];
  const total = sizeOf(picked);
  let done = 0;
  let shownAt = 0;

  async function send(batch: Picked[]): Promise<void> {
    let sent = 0;
    const advance = (bytes: number): void => {
      done += bytes - sent;
      sent = bytes;
      if (performance.now() - shownAt < 100) return;
      shownAt = performance.now();
      options.onProgress({ done, total });
    };
    const failure = await put(url, batch, advance);
    if (failure && batch.length > 1) {
      // Alone, each file gets its own answer, and one that has landed does no harm.
      advance(0);
      for (const item of batch) await send([item]);
      return;
    }
    advance(sizeOf(batch));
    if (failure) failures.push({ ...batch[0], ...failure });
  }

  options.onProgress({ done, total });
  await mapInLanes([...batches(picked)], lanes, send);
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
async function put(
  url: string,
  batch: Picked[],
  onSent: (bytes: number) => void,
): Promise<Pick<Failure, 'problem' | 'exists'> | undefined> {
  const [item] = batch;
  if (item.file.size > uploadLimits.fileBytes) return { problem: tooLarge(item.path) };
  const request = new XMLHttpRequest();
  request.open('PUT', [url, ...batch.map(queryOf)].join('&'));
  request.responseType = 'json';
  request.upload.onprogress = ({ loaded }) => onSent(loaded);
  await new Promise((resolve) => {
    request.onloadend = resolve;
    request.send(new Blob(batch.map(({ file }) => file)));
  });
  if (request.status === 200) return undefined;
  const unexplained: Problem =
    request.status === 413
      ? {
          cause: `A proxy turned ${item.path} away as too large.`,
          fix: "Raise the proxy's limit on request bodies.",
        }
      : { cause: `${item.path} was cut off on its way, and was not kept.`, fix: 'Try again.' };
  return { problem: request.response?.problems?.[0] ?? unexplained, exists: request.status === 409 };
}

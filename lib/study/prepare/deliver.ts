import { rm } from 'node:fs/promises';
import { basename } from 'node:path';
import { matchClips } from '../../audio/match.ts';
import type { Pack, Sketch } from '../../audio/request.ts';
import type { Clip, Delivery } from '../../protocol/design.ts';
import type { HeardClip } from '../../protocol/input/audio-rules.ts';
import { cellOf, type Entry } from '../../protocol/input/clip-list.ts';
import { withoutEchoes, type Findings } from '../../protocol/input/findings.ts';
import { Refusal } from '../../refusal.ts';

export interface PrepareOptions {
  /** Where to write the delivered samples. Without it nothing is stored. */
  pack?: Pack;
  /** A folder that no path may lead outside. */
  within?: string;
  onProgress?: (done: number, total: number) => void;
}

type Target = Pick<
  Parameters<typeof matchClips>[0],
  'lufs' | 'truePeak' | 'bitDepth' | 'durationSeconds' | 'format'
>;

export interface Delivered {
  /** One for each entry, with its audio's hash where that could be read. */
  heard: HeardClip[];
  /** Present only where every entry was matched. */
  matched?: { delivery: Delivery; clips: (Clip & Entry)[]; sketches: Sketch[] };
}

/** Matches the clips whose files were found. Once there is any problem it only checks them, and stores nothing. */
export async function deliver(
  entries: Entry[],
  sources: (string | undefined)[],
  target: Target,
  { pack, onProgress }: PrepareOptions,
  { problems }: Findings,
): Promise<Delivered> {
  const heard: HeardClip[] = entries.map(({ path, where }) => ({ path, where }));
  const found = [...entries.keys()].filter((i) => sources[i]);
  if (!found.length) return { heard };
  const result = await matchClips({
    ...target,
    clips: found.map((i) => ({ path: sources[i]!, padGroup: cellOf(entries[i]) })),
    output: pack && !problems.length ? { kind: 'pack', ...pack } : { kind: 'none' },
    onProgress,
  });
  const hashes = result.ok ? result.clips.map((clip) => clip.audioSha256) : result.audioSha256;
  for (const [j, i] of found.entries()) heard[i].audioSha256 = hashes[j];
  if (!result.ok) {
    for (const { clip, cause, fix } of result.problems) {
      const entry = clip === undefined ? undefined : entries[found[clip]];
      problems.push(
        entry
          ? { where: entry.where, clip: entry.path, cause: `${entry.path} ${cause}`, fix }
          : { cause, fix },
      );
    }
    return { heard };
  }
  if (found.length < entries.length) return { heard };
  const clips = result.clips.map(
    ({ sourceSha256, audioSha256, deliveredSha256, frames, gainDb, before, after, offset }, i) => ({
      ...entries[i],
      ...{ sourceSha256, audioSha256, deliveredSha256, frames, gainDb, before, after, offset },
      pack: basename(pack?.path ?? ''),
    }),
  );
  const delivery = { ...result.delivery, loweredBy: result.loweredBy.map((i) => entries[i].path) };
  return { heard, matched: { delivery, clips, sketches: result.clips.map((clip) => clip.sketch) } };
}

/** Throws every problem as one refusal, and leaves no pack behind. */
export async function refuseAll({ problems }: Findings, { pack }: PrepareOptions): Promise<never> {
  if (pack) await rm(pack.path, { force: true });
  throw new Refusal('invalid', withoutEchoes(problems));
}

/** A value as it will be stored and hashed: with no undefined, no negative zero, and no clip's place in its list. */
export function asStored<Value>(value: Value, clips: Partial<Entry>[]): Value {
  for (const clip of clips) delete clip.where;
  return JSON.parse(JSON.stringify(value));
}

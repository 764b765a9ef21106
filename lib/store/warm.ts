import { drain, readPieces } from '../pieces.ts';
import type { Clip } from '../protocol/design.ts';
import { packPath } from './packs.ts';

const trialsKept = 1000;
const warmed = new Map<string, Promise<unknown>>();

/**
 * Brings all of a trial's clips into the disk cache, once. Otherwise a baseline that was heard in an earlier block
 * would arrive sooner than its candidate. A clip that cannot be read is refused when it is asked for.
 */
export async function warmClips(dir: string, trial: string, clips: Clip[], bytes: number): Promise<void> {
  if (!warmed.has(trial)) {
    const reads = clips.map(({ pack, offset }) => drain(readPieces(packPath(dir, pack), offset, bytes)));
    warmed.set(trial, Promise.all(reads));
    if (warmed.size > trialsKept) warmed.delete(warmed.keys().next().value!);
  }
  await warmed.get(trial);
}

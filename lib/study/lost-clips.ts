import type { Problem } from '../refusal.ts';
import { damagedPack, isThere } from '../store/clips.ts';
import { packPath } from '../store/packs.ts';
import type { Store } from '../store/store.ts';
import { bytesOf } from './deliver.ts';
import { findStudy, stateAt } from './load.ts';

/** A study's packs that are missing or cut short, for the orchestrator to mend before a listener meets them. */
export async function lostClips(store: Store, id: string): Promise<Problem[]> {
  const { seal, clips } = await stateAt(store.db, await findStudy(store, id));
  const lastOfEach = new Map(clips.toSorted((a, b) => a.offset - b.offset).map((clip) => [clip.pack, clip]));
  const problems: Problem[] = [];
  for (const [pack, clip] of lastOfEach) {
    if (!(await isThere(store, clip, bytesOf(clip, seal.delivery))))
      problems.push(damagedPack(packPath(store.dir, pack)));
  }
  return problems;
}

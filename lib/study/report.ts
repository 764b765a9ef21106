import { reportOf, type Report } from '../report/report.ts';
import { replayableTrials, type ReplayableTrial } from '../report/replayable.ts';
import type { Store } from '../store/store.ts';
import { findStudy } from './load.ts';
import { replayStudy } from './record.ts';

export interface Results {
  report: Report;
  trials: ReplayableTrial[];
}

const studiesKept = 3;
/** By fingerprint. An unsealed study never changes, so no entry goes stale. Global, as Next bundles this more than once. */
const shared = globalThis as { earwitnessResults?: Map<string, Promise<Results>> };
const kept = (shared.earwitnessResults ??= new Map<string, Promise<Results>>());

/** An unsealed study's report and scored trials, worked out once. Refused under embargo. */
export async function studyResults(store: Store, id: string): Promise<Results> {
  const { id: study, fingerprint } = await findStudy(store, id);
  let results = kept.get(fingerprint);
  if (!results) {
    results = replayStudy(store, study).then((fold) => ({
      report: reportOf(fold),
      trials: replayableTrials(fold),
    }));
    results.catch(() => kept.delete(fingerprint));
    kept.set(fingerprint, results);
    if (kept.size > studiesKept) kept.delete(kept.keys().next().value!);
  }
  return results;
}

import type { EarlierResult, StudyEvent } from '../protocol/events.ts';
import { partialSitting } from '../protocol/listener-state.ts';
import { checkStudyEvent } from '../protocol/study-state.ts';
import { Refusal } from '../refusal.ts';
import { missingReadings } from '../report/checks.ts';
import { reportOf } from '../report/report.ts';
import type { Db } from '../store/database.ts';
import type { Store } from '../store/store.ts';
import { studyBy } from '../store/studies.ts';
import { trialsBetween } from '../store/trials.ts';
import { appendStudyEvent, headsOf, statesOf } from './append.ts';
import { openKey } from './keys.ts';
import { changeStudy, findStudy, stateAt, type Study } from './load.ts';
import { replayStudy } from './record.ts';
import { sharedClips } from './shared-clips.ts';

async function earlierResult(store: Store, fingerprint: string): Promise<EarlierResult> {
  const { id, title } = (await studyBy(store.db, { fingerprint }))!;
  const { verdict, sentence, standardSentence } = reportOf(await replayStudy(store, id));
  // A registered sentence may leave out the interval, the threshold and a rerun.
  return { fingerprint, title, verdict, sentence: standardSentence ?? sentence };
}

async function partialPairs({ vault }: Store, db: Db, { listeners }: Study): Promise<number[]> {
  const counts: number[] = [];
  for (const { id, cursor } of listeners) {
    const sitting = partialSitting(cursor.state);
    const trials = sitting
      ? await trialsBetween(db, id, sitting.first, sitting.first + sitting.answered)
      : [];
    counts.push(trials.filter((trial) => openKey(vault, trial).kind === 'pair').length);
  }
  return counts;
}

/** Lifts the embargo, for good. It records all that the report takes from other studies, so repeats change nothing. */
export async function unsealStudy(
  store: Store,
  id: string,
  { withoutReadings = false }: { withoutReadings?: boolean } = {},
): Promise<{ study: string }> {
  const row = await findStudy(store, id);
  const before = await stateAt(store.db, row);
  if (before.unsealed) return { study: row.id };
  const earlier = before.seal.settings.replicates;
  const replicates = earlier && (await earlierResult(store, earlier));

  await changeStudy(store, row.id, async (db, study) => {
    if (study.state.unsealed) return;
    const missing = missingReadings(study.state, statesOf(study));
    const event: StudyEvent = {
      type: 'unsealed',
      withoutReadings: missing.length > 0,
      partialPairs: await partialPairs(store, db, study),
      sharedClips: (await sharedClips(db, study.state.clips)).filter(
        (other) => other.fingerprint !== row.fingerprint,
      ),
      ...(replicates && { replicates }),
      heads: headsOf(study),
    };
    checkStudyEvent(study.state, statesOf(study), event);
    if (missing.length && !withoutReadings) throw new Refusal('conflict', missing);
    await appendStudyEvent(db, study, event);
  });
  return { study: row.id };
}

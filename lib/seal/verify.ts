import { isRefusal, type Problem } from '../refusal.ts';
import { shapeProblems } from './record-schema.ts';
import type { StudyRecord } from './record.ts';
import { Replayer, type Replay } from './replay.ts';
import { chainProblems } from './verify-chains.ts';
import { ruleProblems } from './verify-rules.ts';
import { trialProblems } from './verify-trials.ts';

/** Runs a step over data from outside, where any fault is the data's. */
export function guarded(where: string, step: () => Problem[]): Problem[] {
  try {
    return step();
  } catch (error) {
    if (isRefusal(error)) return error.problems;
    return [{ where, cause: `It is malformed (${(error as Error).message}).` }];
  }
}

/** Checks that a parsed record is the whole, lawful history of the study with this fingerprint. */
export function verifyRecord(value: unknown, fingerprint: string): { problems: Problem[]; fold?: Replay } {
  const malformed = shapeProblems(value);
  if (malformed.length) return { problems: malformed };
  const record = value as StudyRecord;
  const problems = [
    ...guarded('seal', () => ruleProblems(record)),
    ...guarded('seal', () => chainProblems(record, fingerprint)),
  ];
  // Past a broken chain, the order of events would only be blamed for the same change again.
  if (problems.length) return { problems };

  let fold: Replay | undefined;
  const unlawful = guarded('events', () => {
    const replayer = new Replayer(record);
    const found = Array.from(record.listeners, (own) =>
      trialProblems(replayer.study, replayer.add(own), own),
    );
    fold = replayer.finish();
    return found.flat();
  });
  return unlawful.length ? { problems: unlawful } : { problems: [], fold };
}

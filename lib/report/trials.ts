import type { Clip } from '../protocol/design.ts';
import { stageOf, type Sitting } from '../protocol/listener-state.ts';
import type { StudyState } from '../protocol/study-state.ts';
import { isWin } from '../protocol/trial.ts';
import { openedIn, type OpenedTrial, type ReplayedListener } from '../seal/replay-listener.ts';
import type { Count } from './model.ts';

/** An opened pair trial, met with its key. */
export interface ScoredTrial extends OpenedTrial {
  listener: string;
  prompt: string;
  baseline: Clip;
  candidate: Clip;
  won: boolean;
}

export function isFinished({ state }: ReplayedListener): boolean {
  return !state.excluded && stageOf(state).at === 'done';
}

export function isScored({ state }: ReplayedListener, { checks }: Sitting): boolean {
  return !!checks && !checks.void && !state.excluded;
}

/** None, unless the sitting is complete and counts. */
export function scoredTrials(study: StudyState, listener: ReplayedListener, sitting: Sitting): ScoredTrial[] {
  if (!isScored(listener, sitting)) return [];
  return openedIn(listener, sitting)
    .filter(({ key }) => key.kind === 'pair')
    .map(({ trial, key, answer }) => {
      const [baseline, candidate] = key.pair.map((index) => study.clips[index]);
      const [name, won] = [listener.enrolment.name, isWin(key, answer.choice)];
      return { trial, key, answer, listener: name, prompt: candidate.prompt, baseline, candidate, won };
    });
}

export function countWins(trials: ScoredTrial[]): Count {
  return { n: trials.length, wins: trials.filter(({ won }) => won).length };
}

export function countClip1(trials: OpenedTrial[]): number {
  return trials.filter(({ answer }) => answer.choice === 1).length;
}

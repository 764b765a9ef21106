import { isOutside } from '../protocol/early-checks.ts';
import type { Sitting } from '../protocol/listener-state.ts';
import { pairSetOf } from '../protocol/study-state.ts';
import { openedIn, type ReplayedListener } from '../seal/replay-listener.ts';
import type { Replay } from '../seal/replay.ts';
import { wilson } from '../stats/wilson.ts';
import { breakdown, rankingOf } from './breakdown.ts';
import type { BlockResult, Count, ListenerResult, Tally } from './model.ts';
import { countClip1, countWins, isFinished, isScored, scoredTrials } from './trials.ts';

/** Everything about one listener but their verdict. */
export function scoreListener(fold: Replay, listener: ReplayedListener): ListenerResult {
  const { enrolment, state, head } = listener;
  const blocks = state.sittings.map((sitting) => scoreSitting(fold, listener, sitting));
  return {
    name: enrolment.name,
    seat: enrolment.seat,
    finished: isFinished(listener),
    excluded: state.excluded,
    receipt: head,
    blocks,
    pooled: pool(blocks, fold.study.seal.settings.pooled),
  };
}

function tally({ n, wins }: Count): Tally {
  return { n, wins, wilson: wilson(wins, n) };
}

function scoreSitting(fold: Replay, listener: ReplayedListener, sitting: Sitting): BlockResult {
  const { study, fingerprint } = fold;
  const { settings, sentinelBand } = study.seal.blocks[sitting.block];
  const attempt = { name: settings.name, role: settings.role, attempt: sitting.rerun ? 2 : 1 } as const;
  if (!sitting.checks) {
    if (!sitting.answered) return { ...attempt, status: 'not-started', heard: 0 };
    return {
      ...attempt,
      status: 'partial',
      heard: study.unsealed!.partialPairs[fold.listeners.indexOf(listener)],
    };
  }

  const others = openedIn(listener, sitting).filter(({ key }) => key.kind !== 'pair');
  const heard = sitting.trials - others.length;
  const twins = others.filter(({ key }) => key.kind === 'sentinel');
  const sentinels = sentinelBand && { n: twins.length, clip1: countClip1(twins), band: sentinelBand };
  if (!isScored(listener, sitting)) {
    return {
      ...attempt,
      status: 'void',
      heard,
      cause: sitting.checks.void ? 'sentinels' : 'excluded',
      sentinels,
    };
  }

  const trials = scoredTrials(study, listener, sitting);
  const chosenAfterwards = sitting.rerun && reserveFollowedVoid(fold, sitting.block, sitting.rerun.reserve);
  const complete = { ...attempt, status: 'complete', heard, sentinels, chosenAfterwards } as const;
  const { panel } = study.seal.settings;
  if (settings.method === 'ranking' || !trials.length) {
    return { ...complete, n: trials.length, ...(!panel && rankingOf(trials, fingerprint)) };
  }
  const tallied = { ...complete, ...tally(countWins(trials)), clip1: countClip1(trials) };
  if (panel) return tallied;
  const { gate, controlBand } = pairSetOf(study, sitting);
  const control = controlBand && { band: controlBand, outside: isOutside(tallied.wins, controlBand) };
  return { ...tallied, ...gate, ...control, ...breakdown(trials, fingerprint) };
}

/** Whether any of the first `additions` amendments to a block's reserve came after a void in that block. */
function reserveFollowedVoid({ study, beforeAmendment }: Replay, block: number, additions: number): boolean {
  return study.amendments
    .filter(({ reserve }) => reserve?.blocks.some((added) => added.block === block))
    .slice(0, additions)
    .some(({ number }) => beforeAmendment[number - 1].voidBlocks.includes(block));
}

/** Pooling needs all its blocks. */
function pool(results: BlockResult[], blocks: string[]): ListenerResult['pooled'] {
  const parts = results.filter((result) => 'wins' in result).filter(({ name }) => blocks.includes(name));
  if (!blocks.length || parts.length < blocks.length) return undefined;
  const total = (field: keyof Count) => parts.reduce((sum, part) => sum + part[field], 0);
  return { blocks, ...tally({ n: total('n'), wins: total('wins') }) };
}

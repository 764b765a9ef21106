import type { OutsideVote } from '../protocol/input/votes.ts';
import { Refusal } from '../refusal.ts';
import { cellsOf, panelTest, type PanelTest } from './panel.ts';
import { rank, type Ranking, type Vote } from './ranking.ts';
import { wilson, type Interval } from './wilson.ts';

export interface TwoWay {
  candidate: string;
  baseline: string;
  /** The candidate's. */
  wins: number;
  wilson: Interval;
  /** Only where several listeners heard several prompts. */
  panel?: PanelTest & { twoSidedP: number };
}

/** Votes that were collected without a seal can be described, but never judged. */
export interface Score extends Omit<Ranking, 'prompts'>, Partial<TwoWay> {
  verdict: 'ungated';
  n: number;
  /** Null where the votes do not say. */
  prompts: number | null;
  listeners: number | null;
}

export function isTwoWay(result: Score): result is Score & TwoWay {
  return result.candidate !== undefined;
}

function panelOf(votes: OutsideVote[], candidate: string): TwoWay['panel'] {
  const cells = cellsOf(votes, ({ winner }) => winner === candidate);
  const test = panelTest(cells);
  const otherWay = panelTest(cells.map((cell) => ({ ...cell, rate: 1 - cell.rate })));
  return { ...test, twoSidedP: Math.min(1, 2 * test.p, 2 * otherWay.p) };
}

function checkCandidate(candidate: string, conditions: string[]): void {
  if (conditions.length > 2)
    throw new Refusal('invalid', {
      cause: `A candidate is one of two conditions, and the votes have ${conditions.length}.`,
      fix: 'Name none, or keep only the rows of one comparison.',
    });
  if (!conditions.includes(candidate))
    throw new Refusal('invalid', {
      cause: `The candidate "${candidate}" is not in the votes.`,
      fix: `Name "${conditions[0]}" or "${conditions[1]}".`,
    });
}

/** With two conditions and no `candidate`, the one with more wins takes its place. */
export function score(votes: OutsideVote[], candidate?: string): Score {
  const prompted = votes.map(({ winner, loser, prompt }, i): Vote => ({
    winner,
    loser,
    prompt: prompt ?? i,
  }));
  const ranked = rank(prompted, 'score');
  const n = votes.length;
  const prompts = votes[0].prompt === undefined ? null : ranked.prompts;
  const listeners = votes[0].listener === undefined ? null : new Set(votes.map((vote) => vote.listener)).size;
  const described: Score = { verdict: 'ungated', n, ...ranked, prompts, listeners };

  const conditions = ranked.ranking.map((row) => row.condition);
  if (candidate !== undefined) checkCandidate(candidate, conditions);
  if (conditions.length > 2) return described;
  const place = candidate === conditions[1] ? 1 : 0;
  const { condition, wins } = ranked.ranking[place];
  const isPanel = (listeners ?? 0) > 1 && (prompts ?? 0) > 1;
  return {
    ...described,
    candidate: condition,
    baseline: conditions[1 - place],
    wins,
    wilson: wilson(wins, n),
    ...(isPanel && { panel: panelOf(votes, condition) }),
  };
}

import type { BlockSettings, Settings } from '../protocol/settings.ts';
import { inOrder } from '../stats/ranking-notes.ts';
import type { Ranking } from '../stats/ranking.ts';
import type { Breakdown, CheckResult, Statement, Verdict } from './model.ts';
import { day, decimal, list, plural, stopped } from './wording.ts';

/** What a sentence needs besides the scores. */
export interface Context {
  settings: Settings;
  sealedAt: string;
  verdict: Verdict;
  checks: CheckResult[];
}

export type PairBlock = Exclude<BlockSettings, { method: 'ranking' }>;

export const ungated = 'the study has no gate, so it gives no verdict';
export const nullNotMeasured = "the harness's null has not been measured";

/** Ends a sentence that has no score to give. */
export function unscored({ verdict }: Context): string {
  return verdict === 'ungated' ? ungated : 'the result is inconclusive';
}

export function opening({ sealedAt }: Context, { method }: BlockSettings): string {
  const kind = method === 'abx' ? 'ABX test' : 'test';
  return `In a blind, loudness-matched and order-randomised ${kind} sealed on ${day(sealedAt)}`;
}

export function did({ method, baseline, candidate }: PairBlock): string {
  return method === 'abx' ? `told ${candidate} from ${baseline}` : `chose ${candidate} over ${baseline}`;
}

/** "12 prompts × 2 seeds". `seeds` holds each prompt's number of pairs. */
export function promptsAndSeeds(seeds: number[]): string {
  const [fewest, most] = [Math.min(...new Set(seeds)), Math.max(...new Set(seeds))];
  const each = fewest === most ? plural(most, 'seed') : `${fewest} to ${most} seeds`;
  return `${plural(seeds.length, 'prompt')} × ${each}`;
}

export function trialsPerPrompt({ prompts }: Breakdown): number[] {
  return prompts.map(({ n }) => n);
}

export function ranked({ ranking, notes }: Ranking): string {
  if (notes.length) {
    const order = notes.find((note) => note.kind === 'order');
    return order?.kind === 'order'
      ? `ranked ${inOrder(order.groups)}, by votes too one-sided to put Bradley–Terry worths on one scale`
      : `compared ${list(ranking.map(({ condition }) => condition))} without deciding their whole order`;
  }
  const worths = ranking.map(({ condition, worth }) => `${condition} (${decimal(worth!)})`);
  return `ranked ${list(worths)} by Bradley–Terry worth`;
}

/** A miss is never "no effect". */
export function miss({ method }: PairBlock, power: number): string {
  const [where, truth] =
    method === 'abx' ? ['in telling the two apart', 'accuracy'] : ["in the candidate's favour", 'preference'];
  return `no large effect detected ${where}, and a true ${truth} of 70% would be missed ${howOften(1 - power)}`;
}

function howOften(chance: number): string {
  const whole = Math.round(chance * 100);
  return `${whole === 0 ? 'under 1' : whole === 100 ? 'over 99' : whole}% of the time`;
}

/** Follows a gate that the listening reached. */
export function checksInTheWay({ verdict, checks }: Context): string {
  if (verdict === 'clears') return '';
  const result = verdict === 'inconclusive' ? 'missing' : 'failed';
  const names = checks
    .filter((check) => check.binding && check.result === result)
    .map(({ name }) => `"${name}"`);
  const named = `the binding check${names.length > 1 ? 's' : ''} ${list(names)}`;
  return result === 'failed'
    ? `, but the study does not clear, because ${named} failed`
    : `, but the result is inconclusive, because readings for ${named} are missing`;
}

type Placeholders = Record<
  'listener' | 'k' | 'n' | 'lo' | 'hi' | 'threshold' | 'power' | 'control',
  string | number
>;

/** Ends the sentence with the study's caveats. A pass takes the registered sentence, unless that reads "better". */
export function conclude({ settings, verdict }: Context, parts: string[], values?: Placeholders): Statement {
  const who = settings.panel ? 'the listeners' : 'the listener';
  const heard = settings.heardBefore ? [`${who} had heard or chosen the clips before`] : [];
  const standard = [`${[...parts, ...heard].join('; ')}.`, ...settings.caveats.map(stopped)].join(' ');
  if (verdict !== 'clears' || !values || !settings.sentence || /\bbetter\b/i.test(settings.sentence)) {
    return { sentence: standard };
  }
  const sentence = settings.sentence.replace(/\{(\w+)\}/g, (whole, name: keyof Placeholders) =>
    Object.hasOwn(values, name) ? `${values[name]}` : whole,
  );
  return { sentence, standardSentence: standard };
}

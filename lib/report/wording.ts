import { inWords } from '../protocol/input/words.ts';
import type { Interval } from '../stats/wilson.ts';

/** Rounds for display only, and never to a negative zero. */
export function decimal(value: number, places = 3): string {
  return value.toFixed(places).replace(/^-(?=[0.]+$)/, '');
}

/** A probability, which rounding never makes a certainty. */
export function probability(value: number): string {
  return value > 0.999 ? 'over 0.999' : decimal(value);
}

/** For readings, whose scale is unknown. */
export function figure(value: number, digits = 6): string {
  return `${Number(value.toPrecision(digits))}`;
}

export function range([low, high]: Interval): string {
  return `${decimal(low)}–${decimal(high)}`;
}

export function band([low, high]: Interval): string {
  return `${low}–${high}`;
}

export function pValue(p: number): string {
  return p < 0.0001 ? 'p < 0.0001' : `p = ${p.toPrecision(3)}`;
}

/** The UTC day of an ISO 8601 time. */
export function day(at: string): string {
  return at.slice(0, 10);
}

/** With no thousands separator, as it stands beside thresholds and counts of wins that have none. */
export function plural(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? '' : 's'}`;
}

/** "a", "a and b", "a, b and c", or past `most`, "a, b and 7 more". */
export function list(items: string[], most = Infinity): string {
  return inWords(items, most);
}

/** Gives a user's text the full stop that it may lack. */
export function stopped(text: string): string {
  return text.trim().replace(/(?<![.!?。！？]["'”’)]?)$/u, '.');
}

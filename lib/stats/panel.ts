import tCdf from '@stdlib/stats-base-dists-t-cdf';
import tQuantile from '@stdlib/stats-base-dists-t-quantile';
import { groupBy } from '../protocol/input/collections.ts';
import type { Interval } from './wilson.ts';

/** The candidate's win rate in one listener's trials of one prompt. */
export interface Cell {
  listener: string | number;
  prompt: string | number;
  rate: number;
}

export interface PanelTest {
  mean: number;
  /** Null where the mean has no variance to be judged against. */
  t: number | null;
  df: number;
  /** One-sided, against a mean of one half. */
  p: number;
  /** Two-sided 95%, from the test's own variance. Null when `t` is. */
  interval: Interval | null;
  listeners: { listener: string; mean: number }[];
  prompts: { prompt: string; mean: number }[];
  /** Null where no two listeners heard the same prompt. */
  agreement: Agreement | null;
}

export interface Agreement {
  /** How often two listeners chose the same condition on a prompt that both heard. */
  observed: number;
  /** The same if only the grand mean were at work. */
  expected: number;
  /** Fleiss's kappa. Null where every choice was the same. */
  kappa: number | null;
}

/** One cell for each prompt that a listener heard, in the order of their first trials. */
export function cellsOf<Trial extends Partial<Omit<Cell, 'rate'>>>(
  trials: Trial[],
  isWin: (trial: Trial) => boolean,
): Cell[] {
  return [...groupBy(trials, (trial) => trial.listener!)].flatMap(([listener, own]) =>
    [...groupBy(own, (trial) => trial.prompt!)].map(([prompt, heard]) => ({
      listener,
      prompt,
      rate: heard.filter(isWin).length / heard.length,
    })),
  );
}

/** Equal rates such as 1/3 leave a standard error of about 1e-17 by rounding alone. */
const roundingError = 1e-12;

const sum = (values: number[]): number => values.reduce((total, value) => total + value, 0);
const average = (values: number[]): number => sum(values) / values.length;
const sumOfSquares = (values: number[]): number => values.reduce((total, x) => total + x * x, 0);

function varianceOfMean(values: number[]): number {
  const mean = average(values);
  return sumOfSquares(values.map((value) => value - mean)) / (values.length - 1) / values.length;
}

function ratesBy(cells: Cell[], factor: 'listener' | 'prompt'): Map<string | number, number[]> {
  const rates = new Map<string | number, number[]>();
  for (const cell of cells) {
    if (!rates.get(cell[factor])?.push(cell.rate)) rates.set(cell[factor], [cell.rate]);
  }
  return rates;
}

function agreementOn(prompts: number[][], mean: number): Agreement | null {
  const shared = prompts.filter((rates) => rates.length > 1);
  if (shared.length === 0) return null;
  const overPairs = (rates: number[]): number =>
    (sum(rates) * sum(rates) - sumOfSquares(rates)) / (rates.length * (rates.length - 1));
  const observed = average(shared.map((rates) => overPairs(rates) + overPairs(rates.map((x) => 1 - x))));
  const expected = mean * mean + (1 - mean) * (1 - mean);
  return { observed, expected, kappa: expected < 1 ? (observed - expected) / (1 - expected) : null };
}

/** Tests a panel's grand mean against one half, with both listeners and prompts treated as samples. */
export function panelTest(cells: Cell[]): PanelTest {
  if (cells.length === 0) throw new RangeError('A panel needs at least one cell.');
  if (!cells.every(({ rate }) => rate >= 0 && rate <= 1)) throw new RangeError('A rate runs from 0 to 1.');
  const mean = average(cells.map((cell) => cell.rate));
  const promptRates = ratesBy(cells, 'prompt');
  const [byListener, byPrompt] = [ratesBy(cells, 'listener'), promptRates].map(
    (groups) => new Map([...groups].map(([name, rates]) => [name, average(rates)])),
  );
  const df = Math.min(byListener.size, byPrompt.size) - 1;
  const described = {
    listeners: [...byListener].map(([listener, mean]) => ({ listener: `${listener}`, mean })),
    prompts: [...byPrompt].map(([prompt, mean]) => ({ prompt: `${prompt}`, mean })),
    agreement: agreementOn([...promptRates.values()], mean),
  };
  if (df === 0) return { mean, t: null, df, p: 1, interval: null, ...described };

  const vl = varianceOfMean([...byListener.values()]);
  const vp = varianceOfMean([...byPrompt.values()]);
  const residuals = cells.map((c) => c.rate - byListener.get(c.listener)! - byPrompt.get(c.prompt)! + mean);
  const residualDf = cells.length - byListener.size - byPrompt.size + 1;
  // A table too sparse to estimate the residual subtracts none, which errs towards not passing.
  const vr = residualDf > 0 ? sumOfSquares(residuals) / residualDf / cells.length : 0;
  const error = Math.sqrt(Math.max(vl + vp - vr, vl, vp));
  if (error < roundingError) {
    const p = mean > 0.5 + roundingError ? 1 / Number(2n ** BigInt(df + 1)) : 1;
    return { mean, t: null, df, p, interval: null, ...described };
  }

  const t = (mean - 0.5) / error;
  const half = tQuantile(0.975, df) * error;
  const interval: Interval = [Math.max(mean - half, 0), Math.min(mean + half, 1)];
  return { mean, t, df, p: tCdf(-t, df), interval, ...described };
}

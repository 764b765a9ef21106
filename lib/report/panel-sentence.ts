import type { BlockSettings } from '../protocol/settings.ts';
import { assumedSpread } from '../stats/plan-request.ts';
import type { Estimate, PanelScore, Statement } from './model.ts';
import {
  checksInTheWay,
  conclude,
  did,
  miss,
  nullNotMeasured,
  opening,
  promptsAndSeeds,
  ranked,
  ungated,
  unscored,
  type Context,
} from './phrases.ts';
import { decimal, list, plural, probability, pValue, range } from './wording.ts';

/** The one sentence that a panel's result supports. `seeds` holds the number of pairs of each prompt in `main`. */
export function panelSentence(
  context: Context,
  main: BlockSettings,
  panel: PanelScore,
  { seeds, excluded }: { seeds: number[]; excluded: number },
): Statement {
  const result = panel.blocks.find(({ name }) => name === main.name);
  const listener = `a panel of ${plural(panel.complete, 'listener')}`;
  const start = opening(context, main);
  const controls = panel.blocks.filter((block) => 'mean' in block).filter(({ role }) => role === 'control');
  const ending = [
    ...(excluded
      ? [`${excluded} more ${excluded === 1 ? 'was' : 'were'} excluded under the sealed rules`]
      : []),
    controls.map((block) => `control block ${block.name} gave ${estimate(block)}`).join('; ') ||
      nullNotMeasured,
  ];

  if (!result) {
    const finished = `${plural(panel.complete, 'listener')} had finished, and the sealed minimum is ${panel.minimum}`;
    return conclude(context, [
      `${start}, the panel was closed when ${finished}`,
      unscored(context),
      ...ending,
    ]);
  }
  if ('ranking' in result || main.method === 'ranking') {
    const found = 'ranking' in result ? ranked(result) : '';
    return conclude(context, [
      `${start}, ${listener} ${found}, in ${plural(result.n, 'trial')}`,
      ungated,
      ...ending,
    ]);
  }

  const k = result.prompts.reduce((sum, { wins }) => sum + wins, 0);
  const found = `${start}, ${listener} ${did(main)} in ${k} of ${result.n} trials (${promptsAndSeeds(seeds)}), ${estimate(result)} over listeners and prompts`;
  const { t, df, p, alpha, power, interval } = panel;
  if (p === null || power === null) return conclude(context, [found, ungated, ...ending]);

  const test = `the sealed one-sided test at ${alpha} (${t === null ? '' : `t(${df}) = ${decimal(t, 2)}, `}${pValue(p)}`;
  const powered = `; power ${probability(power)} by design, for a true rate of 70% with ${assumedSpread}`;
  const judged =
    p > alpha
      ? `short of ${test}${powered}): ${miss(main, power)}`
      : `which ${context.verdict === 'clears' ? 'clears' : 'passes'} ${test}${powered})${checksInTheWay(context)}`;
  const against = main.method === 'preference' && (interval?.[1] ?? result.mean) < 0.5;
  const parts = [`${found}, ${judged}`, ...(against ? ['the listeners chose the baseline more often'] : [])];
  return conclude(context, [...parts, ...ending], {
    listener,
    k,
    n: result.n,
    lo: decimal(interval?.[0] ?? result.mean),
    hi: decimal(interval?.[1] ?? result.mean),
    threshold: `p ≤ ${alpha}`,
    power: probability(power),
    control: list(controls.map(estimate)) || 'not measured',
  });
}

function estimate({ mean, interval }: Estimate): string {
  return `a mean rate of ${decimal(mean)}${interval ? ` (95% t interval ${range(interval)})` : ''}`;
}

import type { BlockSettings } from '../protocol/settings.ts';
import type {
  BlockResult,
  ControlBlock,
  DescriptiveBlock,
  GateBlock,
  ListenerResult,
  Statement,
} from './model.ts';
import {
  checksInTheWay,
  conclude,
  did,
  miss,
  nullNotMeasured,
  opening,
  promptsAndSeeds,
  ranked,
  trialsPerPrompt,
  ungated,
  unscored,
  type Context,
  type PairBlock,
} from './phrases.ts';
import { band, decimal, list, plural, probability, range } from './wording.ts';

/** The one sentence that a named listener's result supports. `main` is the block that the study is about. */
export function listenerSentence(context: Context, main: BlockSettings, listener: ListenerResult): Statement {
  const { name, blocks } = listener;
  const result = blocks.findLast((block) => block.name === main.name)!;
  const controls = blocks.filter((block) => 'band' in block);
  const control = controls.length
    ? controls.map((block) => `control block ${block.name} gave ${controlCount(block)}`).join('; ')
    : nullNotMeasured;
  const start = `${opening(context, main)}, ${name}`;

  if ('ranking' in result) {
    const found = `${start} ${ranked(result)}, in ${plural(result.n, 'trial')} of ${plural(result.prompts, 'prompt')}`;
    return conclude(context, [found, ungated, control]);
  }
  if (!('views' in result) || main.method === 'ranking') {
    return conclude(context, [
      `${start} gave no scored result: ${whyUnscored(result, blocks)}`,
      unscored(context),
      control,
    ]);
  }

  const found = `${start} ${did(main)} ${counted(result)}`;
  if (!('threshold' in result)) return conclude(context, [found, ungated, control]);
  const { wins: k, n, wilson, threshold, power } = result;
  return conclude(context, [`${found}, ${judged(context, main, result)}`, ...asides(main, result), control], {
    listener: name,
    k,
    n,
    lo: decimal(wilson[0]),
    hi: decimal(wilson[1]),
    threshold,
    power: probability(power),
    control: list(controls.map(controlCount)) || 'not measured',
  });
}

function counted(result: DescriptiveBlock): string {
  const interval = `95% Wilson interval ${range(result.wilson)}, assuming independent trials`;
  return `in ${result.wins} of ${plural(result.n, 'trial')} (${interval}; ${promptsAndSeeds(trialsPerPrompt(result))})`;
}

function judged(context: Context, main: PairBlock, { wins, threshold, power }: GateBlock): string {
  const truth = main.method === 'abx' ? 'accuracy' : 'preference';
  const gate = `the sealed threshold of ${threshold}`;
  if (wins < threshold) return `short of ${gate} (power ${probability(power)}): ${miss(main, power)}`;
  const verb = context.verdict === 'clears' ? 'clears' : 'reaches';
  return `which ${verb} ${gate} (power ${probability(power)} at a true ${truth} of 70%)${checksInTheWay(context)}`;
}

function asides({ method }: PairBlock, { wilson, attempt, chosenAfterwards }: GateBlock): string[] {
  const reserve = chosenAfterwards ? 'reserve clips chosen afterwards' : 'reserve clips';
  return [
    ...(method === 'preference' && wilson[1] < 0.5 ? ['the listener chose the baseline more often'] : []),
    ...(attempt === 2 ? [`the first attempt was void, and this is its rerun on ${reserve}`] : []),
  ];
}

function controlCount({ wins, n, outside, band: bounds }: ControlBlock): string {
  return `${wins} of ${n}, ${outside ? 'outside' : 'inside'} its band of ${band(bounds)}`;
}

function whyUnscored({ name, status, attempt, heard }: BlockResult, blocks: BlockResult[]): string {
  const twice = blocks.find((block) => block.status === 'void' && block.attempt === 2);
  if (twice) return `block ${twice.name} was void twice, its sentinels showing a bias to one side`;
  const voided = `block ${name} was void, its sentinels showing a bias to one side, and `;
  if (status === 'void') return `${voided}the study was closed without a rerun`;
  const [before, sitting] = attempt === 2 ? [voided, 'its rerun'] : ['', `block ${name}`];
  const when =
    status === 'partial' ? `after ${plural(heard, 'pair')} of ${sitting}` : `before ${sitting} began`;
  return `${before}the study was closed ${when}`;
}

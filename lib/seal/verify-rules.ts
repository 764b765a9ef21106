import type { Block, Clip, PairSet, Seal } from '../protocol/design.ts';
import { pairSetFor } from '../protocol/input/pair-set.ts';
import type { Problem } from '../refusal.ts';
import { sentinelBand } from '../stats/bands.ts';
import { differences } from './differences.ts';
import type { StudyRecord } from './record.ts';

/** Checks that each sealed or amended threshold and band follows from the pairs and the settings. */
export function ruleProblems({ seal, events, listeners }: StudyRecord): Problem[] {
  const { settings, blocks } = seal;
  const reserves = events.flatMap(({ event }) => (event.type === 'amended' ? [event.amendment.reserve] : []));
  const clips = [...seal.clips, ...reserves.flatMap((reserve) => reserve?.clips ?? [])];
  const names = seal.listeners.map(({ name }) => name);
  const [primary] = listeners;
  const trials = primary?.commitments.length ?? 0;
  return [
    ...differences(
      blocks.map((block) => block.settings),
      settings.blocks,
      'seal, blocks',
    ),
    ...(settings.panel
      ? differences(new Set(names).size, settings.panel.size, 'seal, number of listeners')
      : differences(names, settings.listeners, 'seal, listeners')),
    ...blocks.flatMap((block) => {
      const { name, sentinels } = block.settings;
      const place = `seal, block ${name}`;
      if (sentinels > trials) return { where: place, cause: 'It has more sentinels than there are trials.' };
      return [
        ...differences(
          block.sentinelBand,
          sentinels ? sentinelBand(sentinels) : undefined,
          `${place}, sentinelBand`,
        ),
        ...pairSetProblems(seal, clips, block, block.first, place),
        ...pairSetProblems(seal, clips, block, block.reserve, `${place}, reserve`),
      ];
    }),
    ...reserves.flatMap((reserve, i) =>
      (reserve?.blocks ?? []).flatMap((added) =>
        pairSetProblems(seal, clips, blocks[added.block], added, `amendment ${i + 1}, reserve`),
      ),
    ),
  ];
}

function pairSetProblems(
  seal: Seal,
  clips: Clip[],
  { settings }: Block,
  set: PairSet,
  where: string,
): Problem[] {
  for (const [first, second] of set.pairs) {
    const [baseline, candidate] = [clips[first], clips[second]];
    const compares =
      settings.method === 'ranking'
        ? [baseline, candidate].every((clip) => settings.conditions.includes(clip?.condition))
        : baseline?.condition === settings.baseline && candidate?.condition === settings.candidate;
    if (!compares || baseline.prompt !== candidate.prompt) {
      return [
        { where, cause: `Clips ${first} and ${second} are not this block's conditions on one prompt.` },
      ];
    }
  }
  if (new Set(set.pairs.map(String)).size < set.pairs.length) return [{ where, cause: 'It repeats a pair.' }];

  const { gate, controlBand } = pairSetFor(set.pairs, clips, settings, seal.settings);
  return [
    ...differences(set.gate, gate, `${where}, gate`),
    ...differences(set.controlBand, controlBand, `${where}, controlBand`),
  ];
}

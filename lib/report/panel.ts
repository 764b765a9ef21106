import { groupBy } from '../protocol/input/collections.ts';
import type { Panel } from '../protocol/settings.ts';
import type { Replay } from '../seal/replay.ts';
import { panelDesign } from '../stats/panel-design.ts';
import { panelPower } from '../stats/panel-power.ts';
import { cellsOf, panelTest, type PanelTest } from '../stats/panel.ts';
import { breakdown, rankingOf } from './breakdown.ts';
import type { PanelBlock, PanelScore } from './model.ts';
import { countClip1, isFinished, scoredTrials, type ScoredTrial } from './trials.ts';

const untested = { mean: null, interval: null, t: null, df: null, p: null, power: null };

/** Scores a panel on its complete listeners, if there are enough. Their answers never meet in a binomial. */
export function scorePanel(
  { study, listeners, fingerprint }: Replay,
  { size, minimum, promptsEach }: Panel,
): PanelScore {
  const { alpha, pooled, blocks } = study.seal.settings;
  const complete = listeners.filter(isFinished);
  const score: PanelScore = { size, minimum, complete: complete.length, alpha, ...untested, blocks: [] };
  if (complete.length < Math.min(minimum, size)) return score;

  const heard = blocks.map((_, block) =>
    complete.flatMap((listener) => scoredTrials(study, listener, listener.state.sittings[block])),
  );
  for (const [i, { name, role, method }] of blocks.entries()) {
    const trials = heard[i];
    if (!trials.length) continue;
    const block = { name, role, n: trials.length };
    if (method === 'ranking') {
      score.blocks.push({ ...block, ...rankingOf(trials, fingerprint) });
      continue;
    }
    const test = testCells(trials);
    const { mean, interval, t, df, p, agreement } = test;
    const tally = { mean, interval, agreement, listeners: test.listeners, clip1: countClip1(trials) };
    score.blocks.push({ ...block, ...tally, ...breakdown(trials, fingerprint) } satisfies PanelBlock);
    if (role !== 'gate') continue;
    const design = panelDesign(complete.length, pairsPerPrompt(trials), promptsEach);
    Object.assign(score, { mean, interval, t, df, p, power: panelPower(design, alpha) });
  }

  const parts = heard.filter((trials, i) => trials.length && pooled.includes(blocks[i].name));
  if (pooled.length && parts.length === pooled.length) {
    const { mean, interval } = testCells(parts.flat());
    score.pooled = { blocks: pooled, mean, interval };
  }
  return score;
}

function testCells(trials: ScoredTrial[]): PanelTest {
  return panelTest(cellsOf(trials, ({ won }) => won));
}

/** Every listener who has a prompt hears all of its pairs. */
function pairsPerPrompt(trials: ScoredTrial[]): number[] {
  return [...groupBy(trials, ({ prompt }) => prompt).values()].map(
    (own) => own.length / new Set(own.map(({ listener }) => listener)).size,
  );
}

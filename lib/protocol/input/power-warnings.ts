import type { Problem } from '../../refusal.ts';
import { promptsForPower } from '../../stats/gate.ts';
import type { PanelDesign } from '../../stats/panel-design.ts';
import { panelPower, strongerPanels } from '../../stats/panel-power.ts';
import { assumedSpread } from '../../stats/plan-request.ts';
import type { Block, ListedClip } from '../design.ts';
import type { Settings } from '../settings.ts';
import { clustersOf, panelGateOf } from './blocks.ts';
import { counted } from './words.ts';

const tooLow = 0.5;

/** `enough` is a design that would reach 0.8, if there is one. The console gives power as a percentage. */
function weak(name: string, power: number, enough?: string, assuming = ''): Problem {
  const misses = `it would miss a true 70% preference ${Math.round(100 * (1 - power))}% of the time${assuming}.`;
  const fix = (wanted: string) => (enough ? `${enough} would reach ${wanted}.` : 'Raise "alpha".');
  return {
    cause: `The gate ${name} has a power of ${power.toFixed(3)}: ${misses}`,
    fix: fix('0.8'),
    inConsole: { cause: `The gate ${name} has low power: ${misses}`, fix: fix('80% power') },
  };
}

function sizeOf({ listeners, prompts, promptsEach }: PanelDesign): string {
  return `${counted(listeners, 'listener')} on ${promptsEach < prompts ? `${promptsEach} each of ` : ''}${counted(prompts, 'prompt')}`;
}

function weakPanel(name: string, design: PanelDesign, alpha: number): Problem[] {
  const { listeners, prompts, promptsEach } = design;
  const isRefused = Math.min(listeners, prompts) < 5 || listeners * promptsEach < 2 * prompts;
  if (isRefused) return [];
  const power = panelPower(design, alpha);
  if (power >= tooLow) return [];
  const sizes = strongerPanels(design, alpha).map((stronger) => `${sizeOf(stronger)},`);
  return [weak(name, power, sizes.join(' or '), `, with ${assumedSpread}`)];
}

/** A gate that would miss a true preference more often than not. */
export function lowPower(block: Block, clips: ListedClip[], settings: Settings): Problem[] {
  const { alpha, rho } = settings;
  const { name } = block.settings;
  const panel = panelGateOf(settings, block, clips);
  if (panel) return weakPanel(name, panel, alpha);
  const { gate, pairs } = block.first;
  if (!gate || gate.power >= tooLow || gate.threshold > pairs.length) return [];
  const seeds = Math.round(pairs.length / clustersOf(pairs, clips).size);
  const prompts = promptsForPower(seeds, 0.8, alpha, rho);
  return [weak(name, gate.power, `${counted(prompts, 'prompt')} with ${counted(seeds, 'seed')} each`)];
}

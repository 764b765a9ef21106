import type { ReactNode } from 'react';
import { Badge } from '@/components/ui/badge.tsx';
import { inWords } from '@/lib/protocol/input/words.ts';
import type { BlockSummary, ListeningTime, Summary } from '@/lib/protocol/summary.ts';
import { assumedSpread } from '@/lib/stats/plan-request.ts';
import { percent } from '@/lib/stats/plan-wording.ts';
import { count } from './words.ts';

const wholePercent = (power: number): string => (power > 0.99 ? '>99%' : `${Math.round(100 * power)}%`);

function minutes({ least, whole }: ListeningTime): string {
  const [low, high] = [least, whole].map((seconds) => Math.max(1, Math.round(seconds / 60)));
  return `${low < high ? `${low}–` : ''}${high} min`;
}

/** A design in plain words: what it takes to clear, what that is worth, and what it asks of a listener. */
export function DesignSummary({ summary }: { summary: Summary }): ReactNode {
  const { blocks, panel, delivery, listeners, trials, seconds } = summary;
  const main = blocks.find(({ role }) => role === 'gate');
  const abx = main?.method === 'abx';
  const { lufs, loweredBy, sampleRate, channels, bitDepth } = delivery;
  return (
    <>
      <dl className="grid gap-x-8 gap-y-6 sm:grid-cols-2 lg:grid-cols-6">
        {main?.gate && (
          <>
            <Figure name="Threshold" value={`${main.gate.threshold} of ${main.pairs}`}>
              To clear, {abx ? 'X must be identified' : `${main.conditions[1]} must be chosen`} at least this
              often.
            </Figure>
            <Figure name="False-pass rate" value={percent(main.gate.falsePassRate)}>
              How often it would clear by luck, with no real {abx ? 'difference heard' : 'preference'}.
            </Figure>
            <Figure name="Power" value={wholePercent(main.gate.power)}>
              How often it would clear for a listener who {abx ? 'is right' : 'prefers the candidate'} 70% of
              the time.
            </Figure>
          </>
        )}
        {main && panel && (
          <Figure name="Panel" value={count(panel.size, 'listener')}>
            One test over listeners and prompts, in place of a threshold. Closed early, it needs{' '}
            {panel.minimum}.
          </Figure>
        )}
        {main?.panelPower !== undefined && (
          <Figure name="Power" value={wholePercent(main.panelPower)}>
            How often a full panel would clear at a true rate of 70%, with {assumedSpread}. The{' '}
            <a href="/console/plan" target="_blank" className="text-accent underline">
              planner
            </a>{' '}
            tries other sizes.
          </Figure>
        )}
        {!main && (
          <Figure name="Verdict" value="None">
            No block is a gate, so the report describes and does not judge.
          </Figure>
        )}
        <Figure name="Common level" value={`${lufs} LUFS`}>
          By gain alone, at {sampleRate / 1000} kHz, {channels === 1 ? 'mono' : 'stereo'}, {bitDepth}-bit.
          {loweredBy.length > 0 && ` Lowered so that ${inWords(loweredBy, 2)} can reach it.`}
        </Figure>
        <Figure name="Listening time" value={minutes(seconds)}>
          {count(trials, 'trial')} in {count(blocks.length, 'sitting')}, for{' '}
          {panel ? 'each listener' : inWords(listeners, 3)}.
        </Figure>
      </dl>
      <ol aria-label="Blocks">
        {blocks.map((block) => (
          <li key={block.name} className="border-line space-y-1 border-t py-3 text-sm last:pb-0">
            <p>
              <b className="mr-2 font-medium">
                Block {block.name}:{' '}
                {block.method === 'ranking'
                  ? `ranking ${inWords(block.conditions)}`
                  : `${block.conditions[1]} against ${block.conditions[0]}${block.method === 'abx' ? ', by ABX' : ''}`}
              </b>
              <Badge tone={block.role === 'gate' ? 'accent' : 'quiet'}>{block.role}</Badge>
            </p>
            <p className="text-muted">{blockWords(block, !!panel).filter(Boolean).join(' ')}</p>
          </li>
        ))}
      </ol>
    </>
  );
}

function blockWords(block: BlockSummary, isPanel: boolean): (string | false | undefined)[] {
  const { pairs, clusters, dropped, traps, sentinels, sentinelBand, controlBand, reserve } = block;
  const rerun = reserve.pairs
    ? `It is then run again on ${count(reserve.pairs, 'reserve pair')}${reserve.gate ? `, and needs ${reserve.gate.threshold}` : ''}.`
    : 'There is no reserve, so it would then wait for an amendment.';
  return [
    `${count(pairs, 'pair')} over ${count(clusters.length, 'prompt')}${dropped ? `, after ${dropped} dropped` : ''}.`,
    block.role === 'control' &&
      `As a control, it assumes that ${block.conditions[1]} makes no difference against ${block.conditions[0]}: a preference here is read as a fault in the test, not as an effect.`,
    controlBand && `By chance, the candidate wins ${controlBand.join(' to ')} of them.`,
    traps > 0 && `${count(traps, 'trap')} shuffled in.`,
    sentinelBand &&
      `It is void unless Clip 1 is chosen in ${sentinelBand.join(' to ')} of its ${sentinels} sentinels.`,
    sentinelBand && (isPanel ? 'That listener is then excluded.' : rerun),
  ];
}

function Figure({ name, value, children }: { name: string; value: string; children: ReactNode }): ReactNode {
  return (
    <div className="min-w-0 lg:col-span-2">
      <dt className="text-muted text-sm">{name}</dt>
      <dd className="text-2xl font-semibold tracking-tight">{value}</dd>
      <dd className="text-muted mt-1 text-sm">{children}</dd>
    </div>
  );
}

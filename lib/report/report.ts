import type { Clip } from '../protocol/design.ts';
import type { Prediction } from '../protocol/settings.ts';
import type { Replay } from '../seal/replay.ts';
import { scoreListener } from './blocks.ts';
import { mainBlock, runChecks } from './checks.ts';
import { listenerSentence } from './listener-sentence.ts';
import { methodsOf, seedsOf } from './methods.ts';
import type { AmendmentSummary, Finding, Report } from './model.ts';
import { notesOn } from './notes.ts';
import { panelSentence } from './panel-sentence.ts';
import { scorePanel } from './panel.ts';
import { summariseReadings } from './readings.ts';
import { listenerVerdict, panelVerdict } from './verdict.ts';

export type { Report } from './model.ts';

/** The report of an unsealed study. The same record always gives the same report. */
export function reportOf(fold: Replay): Report {
  const { study, fingerprint } = fold;
  const { seal, closed } = study;
  const { settings } = seal;
  const unsealed = study.unsealed!;
  const { listeners, panel } = settings.panel ? judgePanel(fold) : judgeListeners(fold);
  const { verdict, sentence, standardSentence, clauses, checks } = panel ?? (listeners[0] as Finding);
  const states = fold.listeners.map(({ state }) => state);
  return {
    title: settings.title,
    fingerprint,
    verdict,
    sentence,
    standardSentence,
    clauses,
    notes: notesOn(study, { listeners, panel, checks }),
    caveats: settings.caveats,
    scoring: seal.scoring,
    sealedAt: seal.sealedAt,
    unsealedAt: unsealed.at,
    head: fold.head,
    preregistration: seal.preregistration,
    closed: closed && { at: closed.at, reason: closed.reason, described: closed.described },
    panel,
    listeners,
    checks,
    readings: summariseReadings(study, states, fingerprint),
    predictions: settings.predictions.map((said) => ({ ...said, result: mark(said, { verdict, checks }) })),
    amendments: summariseAmendments(fold),
    dropped: settings.dropped,
    sharedClips: unsealed.sharedClips,
    replicates: settings.replicates
      ? { fingerprint: settings.replicates, ...unsealed.replicates }
      : undefined,
    methods: methodsOf(fold, { listeners, panel }),
    design: seal.blocks.map(({ settings: block, first, reserve }) => ({
      ...block,
      pairs: first.pairs.length,
      prompts: seedsOf(seal, first.pairs).length,
      reserve: reserve.pairs.length,
    })),
    delivery: seal.delivery,
    clips: study.clips.map(withoutStorage),
  };
}

function judgeListeners(fold: Replay): Pick<Report, 'listeners' | 'panel'> {
  const { settings, sealedAt } = fold.study.seal;
  const main = settings.blocks[mainBlock(fold.study)];
  const listeners = fold.listeners.map((listener) => {
    const result = scoreListener(fold, listener);
    const checks = runChecks(fold.study, [listener.state]);
    const { verdict, clauses } = listenerVerdict(result.blocks, checks);
    const { name, ...scores } = result;
    const statement = listenerSentence({ settings, sealedAt, verdict, checks }, main, result);
    return { name, verdict, ...statement, clauses, ...scores, checks };
  });
  return { listeners };
}

function judgePanel(fold: Replay): Pick<Report, 'listeners' | 'panel'> {
  const { seal } = fold.study;
  const { settings, sealedAt } = seal;
  const main = seal.blocks[mainBlock(fold.study)];
  const listeners = fold.listeners.map((listener) => scoreListener(fold, listener));
  const score = scorePanel(fold, settings.panel!);
  const checks = runChecks(fold.study, []);
  const { verdict, clauses } = panelVerdict(score, main.settings.role === 'gate', checks);
  const statement = panelSentence({ settings, sealedAt, verdict, checks }, main.settings, score, {
    seeds: seedsOf(seal, main.first.pairs),
    excluded: listeners.filter(({ excluded }) => excluded).length,
  });
  return { listeners, panel: { verdict, ...statement, clauses, ...score, checks } };
}

/** A prediction brings no threshold of its own: only the verdict or its check can mark it. */
function mark(
  { verdict, check, passes = true }: Prediction,
  found: Pick<Finding, 'verdict' | 'checks'>,
): Report['predictions'][number]['result'] {
  if (verdict) {
    if (found.verdict !== 'clears' && found.verdict !== 'does-not-clear') return 'undecided';
    return found.verdict === verdict ? 'hit' : 'miss';
  }
  if (check === undefined) return undefined;
  const { result = 'missing' } = found.checks.find(({ name }) => name === check) ?? {};
  if (result === 'missing') return 'undecided';
  return (result === 'passed') === passes ? 'hit' : 'miss';
}

function summariseAmendments({ study, beforeAmendment }: Replay): AmendmentSummary[] {
  return study.amendments.map(({ number, at, note, reserve, readings = [], checks = [] }, i) => ({
    number,
    at,
    afterFirstTrial: beforeAmendment[i].begun,
    note,
    reserve: (reserve?.blocks ?? []).map(({ block, pairs }) => ({
      block: study.seal.blocks[block].settings.name,
      pairs: pairs.length,
      afterVoid: beforeAmendment[i].voidBlocks.includes(block),
    })),
    readings: [...new Set(readings.map(({ metric }) => metric))],
    checks: checks.map(({ name }) => name),
  }));
}

function withoutStorage(stored: Clip): Report['clips'][number] {
  const clip: Report['clips'][number] & Partial<Clip> = { ...stored };
  delete clip.pack;
  delete clip.offset;
  return clip;
}

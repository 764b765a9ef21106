import { stringify } from 'csv-stringify/sync';
import { escapingFormulas } from '../protocol/formulas.ts';
import type { Sitting } from '../protocol/listener-state.ts';
import type { StudyState } from '../protocol/study-state.ts';
import { isWin, presentedClips } from '../protocol/trial.ts';
import { openedIn, type OpenedTrial, type ReplayedListener } from '../seal/replay-listener.ts';
import type { Replay } from '../seal/replay.ts';
import { cellOf } from './breakdown.ts';
import type { Report } from './model.ts';

// prettier-ignore
export const trialColumns = [
  'listener', 'block', 'role', 'method', 'attempt', 'status', 'position', 'trial', 'answered_at', 'kind', 'scored',
  'prompt', 'seed', 'baseline', 'candidate', 'clip1_path', 'clip2_path', 'candidate_side', 'x_side',
  'choice', 'chosen_condition', 'win', 'listened_ms_1', 'listened_ms_2', 'listened_ms_x', 'note',
] as const;

type Row = Partial<Record<(typeof trialColumns)[number] | `view_${string}`, string | number>>;

/**
 * One row for each answered trial, a listener at a time.
 * A trial that the record leaves closed has its place and time, and nothing more.
 */
export function* trialsCsv({ study, listeners }: Replay, report: Report): Generator<string> {
  const views = [...new Set(study.clips.flatMap(({ columns }) => Object.keys(columns)))].sort();
  const columns = [...trialColumns, ...views.map((view) => `view_${view}` as const)];
  // Without the byte order mark, Excel misreads UTF-8. R and pandas skip it.
  yield stringify([columns], { bom: true });
  for (const [i, listener] of listeners.entries()) {
    const { blocks, finished } = report.listeners[i];
    const counts = !report.panel || (finished && report.panel.blocks.length > 0);
    const rows = listener.state.sittings.flatMap((sitting, s) => {
      const { name: block, role, attempt, status } = blocks[s];
      const { method } = study.seal.blocks[sitting.block].settings;
      return sittingRows(study, listener, sitting, views).map((row) => {
        const scored = Number(counts && row.kind === 'pair');
        return Object.assign(row, {
          listener: listener.enrolment.name,
          block,
          role,
          method,
          attempt,
          status,
          scored,
        });
      });
    });
    yield stringify(
      rows.map((row) => columns.map((column) => row[column])),
      escapingFormulas,
    );
  }
}

function sittingRows(
  study: StudyState,
  listener: ReplayedListener,
  sitting: Sitting,
  views: string[],
): Row[] {
  const opened = new Map(openedIn(listener, sitting).map((each) => [each.trial, each]));
  return Array.from({ length: sitting.answered }, (_, i) => {
    const trial = sitting.first + i;
    const row = opened.has(trial) ? openedRow(study, sitting, opened.get(trial)!, views) : {};
    return Object.assign(row, { position: i + 1, trial, answered_at: listener.answeredAt[trial] });
  });
}

function openedRow(
  { clips, seal }: StudyState,
  { block }: Sitting,
  { key, answer }: OpenedTrial,
  views: string[],
): Row {
  const [baseline, candidate] = key.pair.map((index) => clips[index]);
  const sides = presentedClips(key).map((index) => clips[index]);
  const twoArmed = key.kind === 'pair' && seal.blocks[block].settings.method !== 'ranking';
  const row: Row = {
    kind: key.kind,
    prompt: candidate.prompt,
    seed: candidate.seed,
    baseline: baseline.condition,
    candidate: candidate.condition,
    clip1_path: sides[0].path,
    clip2_path: sides[1].path,
    candidate_side: key.kind === 'sentinel' ? undefined : key.candidate,
    x_side: key.x,
    choice: answer.choice,
    chosen_condition: key.kind === 'sentinel' ? undefined : sides[answer.choice - 1].condition,
    win: twoArmed ? Number(isWin(key, answer.choice)) : undefined,
    listened_ms_1: answer.listenedMs[0],
    listened_ms_2: answer.listenedMs[1],
    listened_ms_x: answer.listenedMs[2],
    note: answer.note,
  };
  for (const view of views) row[`view_${view}`] = cellOf({ baseline, candidate }, view);
  return row;
}

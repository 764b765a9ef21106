import type { Pair } from '../protocol/design.ts';
import { countAnswer, earlyChecks, isOpened, noCounts } from '../protocol/early-checks.ts';
import { trialCount, type Sitting } from '../protocol/listener-state.ts';
import { pairSetOf, type StudyState } from '../protocol/study-state.ts';
import type { Problem } from '../refusal.ts';
import { differences } from './differences.ts';
import { commitToAnswer, commitToKey, rootOf } from './hash.ts';
import type { ListenerRecord } from './record.ts';
import { openedIn, placeOf, type OpenedTrial, type ReplayedListener } from './replay-listener.ts';

/** Checks one listener's roots and commitments, and that exactly the right trials are opened. */
export function trialProblems(
  study: StudyState,
  listener: ReplayedListener,
  record: ListenerRecord,
): Problem[] {
  const problems = commitmentProblems(listener, record);
  if (problems.length) return problems;
  return listener.state.sittings.flatMap((sitting) => sittingProblems(study, listener, sitting));
}

function commitmentProblems({ enrolment, state }: ReplayedListener, record: ListenerRecord): Problem[] {
  const { commitments, opened, events } = record;
  const place = placeOf(enrolment);
  const problems: Problem[] = [];
  const fail = (part: string, cause: string) => problems.push({ where: `${place}, ${part}`, cause });

  if (commitments.length !== trialCount(state)) {
    fail('commitments', `There are ${commitments.length}, for ${trialCount(state)} trials.`);
  }
  const enrolled = enrolment.trials.reduce((sum, trials) => sum + trials, 0);
  if (rootOf(commitments.slice(0, enrolled)) !== enrolment.root) {
    fail('commitments', 'They do not give the root that was sealed.');
  }
  for (const { rerun, first, trials } of state.sittings) {
    if (rerun && rootOf(commitments.slice(first, first + trials)) !== rerun.root) {
      fail('commitments', "They do not give the root in their rerun's event.");
    }
  }

  const answers = new Map<number, string>();
  for (const { event } of events) if (event.type === 'answered') answers.set(event.trial, event.commitment);
  for (const [i, { trial, key, answer }] of opened.entries()) {
    const part = `trial ${trial}`;
    if (trial <= opened[i - 1]?.trial) fail(part, 'It is opened twice or out of order.');
    if (commitToKey(key) !== commitments[trial]) fail(part, 'Its key is not the one that was committed to.');
    if (commitToAnswer(answer) !== answers.get(trial))
      fail(part, 'Its answer is not the one that was committed to.');
  }
  return problems;
}

function sittingProblems(study: StudyState, listener: ReplayedListener, sitting: Sitting): Problem[] {
  const { settings, traps } = study.seal.blocks[sitting.block];
  const where = `${placeOf(listener.enrolment)}, block ${settings.name}${sitting.rerun ? ' (rerun)' : ''}`;
  const dealt = listener.enrolment.prompts && new Set(listener.enrolment.prompts);
  const pairs = pairSetOf(study, sitting).pairs.filter(
    ([clip]) => dealt?.has(study.clips[clip].prompt) ?? true,
  );
  const opened = openedIn(listener, sitting);
  const keysOf = (kind: OpenedTrial['key']['kind']) =>
    opened.map(({ key }) => key).filter((key) => key.kind === kind);
  const opens = (kind: OpenedTrial['key']['kind']) => isOpened(sitting, !!listener.state.excluded, kind);
  const listed = (some: Pair[]) => `${some.map(String).sort()}`;

  const causes: string[] = [];
  const due = pairs.length + settings.sentinels + traps.length;
  if (sitting.trials !== due) causes.push(`It has ${sitting.trials} trials, where the seal gives ${due}.`);
  const sealed = { pair: pairs, trap: traps, sentinel: { length: settings.sentinels } };
  for (const kind of ['pair', 'trap', 'sentinel'] as const) {
    const [keys, expected] = [keysOf(kind), opens(kind) ? sealed[kind] : []];
    if (keys.length !== expected.length) {
      causes.push(`It opens ${keys.length} ${kind} trials, where ${expected.length} must be opened.`);
    } else if (Array.isArray(expected) && listed(keys.map(({ pair }) => pair)) !== listed(expected)) {
      causes.push(`Its ${kind} trials are not the sealed ones, each once.`);
    }
  }
  if (keysOf('sentinel').some(({ pair }) => pair[0] !== pair[1] || !study.clips[pair[0]])) {
    causes.push('A sentinel is not one clip on both sides.');
  }
  if (opened.some(({ key }) => !!key.x !== (settings.method === 'abx'))) {
    causes.push("A key does not fit the block's method.");
  }
  if (causes.length || !sitting.checks) return causes.map((cause) => ({ where, cause }));

  const counts = opened.reduce(
    (sums, { key, answer }) => countAnswer(study, sitting, sums, key, answer.choice),
    noCounts,
  );
  return differences(sitting.checks, earlyChecks(study, sitting, counts), `${where}, checks`);
}

import { hash } from 'node:crypto';
import type { Clip, Design, Enrolment, Readings } from '../../lib/protocol/design.ts';
import { countAnswer, earlyChecks, isOpened, noCounts } from '../../lib/protocol/early-checks.ts';
import type { Amendment, Chained, ListenerEvent, StudyEvent } from '../../lib/protocol/events.ts';
import { noFindings } from '../../lib/protocol/input/findings.ts';
import { layOut } from '../../lib/protocol/input/layout.ts';
import { pairSetFor } from '../../lib/protocol/input/pair-set.ts';
import { readStudyFile } from '../../lib/protocol/input/study-file.ts';
import {
  applyListenerEvent,
  enrol,
  partialSitting,
  stageOf,
  type ListenerState,
} from '../../lib/protocol/listener-state.ts';
import { dealPrompts, drawSitting, type Chance } from '../../lib/protocol/schedule.ts';
import {
  applyStudyEvent,
  checkStudyEvent,
  sealedState,
  type StudyState,
} from '../../lib/protocol/study-state.ts';
import type { Answer, Choice, TrialKey } from '../../lib/protocol/trial.ts';
import { Refusal } from '../../lib/refusal.ts';
import { commitToAnswer, commitToKey, fingerprintOf, genesis, link, rootOf } from '../../lib/seal/hash.ts';
import type { StudyRecord } from './whole.ts';
import { seededRandom } from '../../lib/stats/random.ts';
import type { Row } from './studies.ts';

function clipOf({ condition, prompt, seed = '', use = 'trial', ...columns }: Row): Clip {
  const path = `${condition}/${prompt}_seed${seed}.wav`;
  const sha256 = (kind: string) => hash('sha256', kind + path);
  const lufs = -12 - 4 * seededRandom(condition)() - 5 * seededRandom(path)();
  return {
    ...{
      path,
      condition,
      prompt,
      seed: `${seed}`,
      use: use as Clip['use'],
      columns: columns as Clip['columns'],
    },
    ...{ sourceSha256: sha256('source'), audioSha256: sha256('audio'), deliveredSha256: sha256('delivered') },
    ...{ frames: 48_000, gainDb: -16 - lufs, pack: 'none', offset: 0 },
    ...{ before: { lufs, truePeak: lufs + 11 }, after: { lufs: -16, truePeak: -5 } },
  };
}

/** A design by the real schema and pairing, on clips that have no audio. */
export function designOf(rows: Row[], keys: object, readings: Readings[] = []): Design {
  const findings = noFindings();
  const text = JSON.stringify({ title: 'Rehearsal', clips: 'clips.csv', ...keys });
  const file = readStudyFile(Buffer.from(text), 'study.yaml', findings)!;
  const layout = findings.problems.length ? undefined : layOut(file, rows.map(clipOf) as never, findings);
  if (!layout || findings.problems.length) throw new Refusal('invalid', findings.problems);
  return {
    ...(layout as unknown as Pick<Design, 'clips' | 'blocks' | 'practice'>),
    settings: file.settings,
    studyFile: { name: 'study.yaml', text },
    delivery: { sampleRate: 48_000, channels: 2, bitDepth: 16, lufs: -16, truePeak: -1, loweredBy: [] },
    readings,
  };
}

/** Chooses a side, knowing the key. `sitting` counts from 0. */
export type Chooser = (key: TrialKey, sitting: number) => Choice;

export const sideFor = (key: TrialKey, win: boolean): Choice =>
  (win ? (key.x ?? key.candidate) : 3 - (key.x ?? key.candidate)) as Choice;

/** Wins the first `wins[sitting]` pairs (by default all), and gives every sentinel Clip 1 in the `biased` sittings. */
export function winning(wins: number[] = [], biased: number[] = []): Chooser {
  const won: number[] = [];
  let sentinels = 0;
  return (key, sitting) => {
    if (key.kind === 'sentinel') return biased.includes(sitting) || sentinels++ % 2 ? 1 : 2;
    if (key.kind === 'trap') return sideFor(key, true);
    won[sitting] = (won[sitting] ?? 0) + 1;
    return sideFor(key, won[sitting] <= (wins[sitting] ?? Infinity));
  };
}

interface Seat {
  name: string;
  state: ListenerState;
  keys: TrialKey[];
  answers: Answer[];
  events: Chained<ListenerEvent>[];
}

/** A study run in memory, on the real schedule and reducers, with seeded coins and a clock that ticks once an event. */
export class Rehearsal {
  study: StudyState;
  readonly fingerprint: string;
  readonly seats: Seat[] = [];
  readonly events: Chained<StudyEvent>[] = [];
  readonly random: () => number;
  private readonly chance: Chance;
  private seconds = 0;

  constructor(design: Design, seed: number | string = 1) {
    this.random = seededRandom(seed);
    let tokens = 0;
    this.chance = {
      below: (bound) => Math.floor(this.random() * bound),
      token: () => hash('md5', `${seed} ${tokens++}`),
    };
    const { panel, listeners } = design.settings;
    const names = panel ? Array.from({ length: panel.size }, (_, i) => `seat-${i + 1}`) : listeners;
    const deals = panel?.promptsEach ? dealPrompts(design, panel.size, panel.promptsEach, this.chance) : [];
    const drawn = names.map((name, i) => this.draw(design, { name, seat: i + 1, prompts: deals[i] }));
    const enrolments = drawn.map(([enrolment]) => enrolment);
    this.study = sealedState({ ...design, scoring: 1, sealedAt: this.now(), listeners: enrolments });
    this.fingerprint = fingerprintOf(this.study.seal);
    for (const [enrolment, keys] of drawn) this.admit(enrolment, keys);
  }

  private now(): string {
    return new Date(Date.UTC(2027, 0, 4, 9, 0, this.seconds++)).toISOString();
  }

  private draw(design: Design, who: Pick<Enrolment, 'name' | 'seat' | 'prompts'>): [Enrolment, TrialKey[]] {
    const sittings = design.blocks.map(({ first }, i) =>
      drawSitting(design, i, first.pairs, who.prompts, this.chance),
    );
    const root = rootOf(sittings.flat().map(commitToKey));
    return [{ ...who, trials: sittings.map(({ length }) => length), root }, sittings.flat()];
  }

  private admit(enrolment: Enrolment, keys: TrialKey[]): void {
    this.seats.push({
      name: enrolment.name,
      state: enrol(this.study, enrolment),
      keys,
      answers: [],
      events: [],
    });
  }

  private headOf({ events, name }: Pick<Seat, 'events' | 'name'>) {
    return events.at(-1) ?? genesis(this.fingerprint, name);
  }

  heads(): string[] {
    return this.seats.map((seat) => this.headOf(seat).hash);
  }

  /** With `forced`, an event that the reducer would refuse is chained all the same, as a cheat would chain it. */
  act(listener: number, event: ListenerEvent, forced = false): this {
    const seat = this.seats[listener];
    if (!forced) seat.state = applyListenerEvent(this.study, seat.state, event);
    seat.events.push(
      link(this.headOf(seat), this.now(), event, this.events.at(-1)?.hash ?? this.fingerprint),
    );
    return this;
  }

  file(event: StudyEvent, forced = false): this {
    if (!forced)
      checkStudyEvent(
        this.study,
        this.seats.map(({ state }) => state),
        event,
      );
    const entry = link(this.events.at(-1) ?? genesis(this.fingerprint), this.now(), event);
    this.events.push(entry);
    this.study = applyStudyEvent(this.study, event, entry.at);
    return this;
  }

  answer(listener: number, choose: Chooser, note?: string): this {
    const { state, keys, answers } = this.seats[listener];
    const { sitting = state.sittings[0] } = stageOf(state) as { sitting?: ListenerState['sittings'][number] };
    const trial = Math.min(keys.length - 1, sitting.first + sitting.answered);
    const choice = choose(keys[trial], state.sittings.indexOf(sitting));
    const answer = { choice, listenedMs: [5200, 6100], note, salt: this.chance.token() };
    const last = sitting.answered + 1 === sitting.trials;
    const counts = (last ? keys.slice(sitting.first, trial + 1) : []).reduce(
      (sums, key, i) =>
        countAnswer(this.study, sitting, sums, key, (answers[sitting.first + i] ?? answer).choice),
      noCounts,
    );
    const checks = last ? earlyChecks(this.study, sitting, counts) : undefined;
    this.act(listener, { type: 'answered', trial, commitment: commitToAnswer(answer), checks });
    answers[trial] = answer;
    return this;
  }

  rerun(listener: number): this {
    const seat = this.seats[listener];
    const { block } = (stageOf(seat.state) as { sitting?: { block: number } }).sitting ?? { block: 0 };
    const { seal, clips, reserves } = this.study;
    const keys = drawSitting(
      { ...seal, clips },
      block,
      reserves[block].at(-1)!.pairs,
      undefined,
      this.chance,
    );
    this.act(listener, { type: 'rerun-scheduled', root: rootOf(keys.map(commitToKey)) });
    seat.keys.push(...keys);
    return this;
  }

  /** Answers until the listener is done, waits for a reserve, or has given `limit` answers. */
  sit(listener: number, choose: Chooser = winning(), limit = Infinity): this {
    for (let given = 0; given < limit;) {
      const stage = stageOf(this.seats[listener].state);
      if (stage.at === 'done') break;
      if (stage.at === 'ready') this.act(listener, { type: 'sitting-started' });
      else if (stage.at === 'trial') given += Number(!!this.answer(listener, choose));
      else if (this.study.reserves[stage.sitting.block].at(-1)!.pairs.length) this.rerun(listener);
      else break;
    }
    return this;
  }

  refill(listener: number): this {
    const { seat, prompts } = this.study.roster[listener];
    const name = `seat-${seat}.${this.seats.length}`;
    const [enrolment, keys] = this.draw(this.study.seal, { name, seat, prompts });
    this.file({ type: 'seat-refilled', listener: enrolment }).admit(enrolment, keys);
    return this;
  }

  amend(amendment: Amendment): this {
    return this.file({ type: 'amended', amendment, heads: this.heads() });
  }

  /** `rows` holds the baseline's clips, then the candidate's in the same order. */
  addReserve(block: number, rows: Row[]): this {
    const { clips, reserves, seal } = this.study;
    const [added, half] = [rows.map(clipOf), rows.length / 2];
    const fresh = added
      .slice(half)
      .map((_, i): [number, number] => [clips.length + i, clips.length + half + i]);
    const pairs = [...reserves[block].at(-1)!.pairs, ...fresh];
    const set = pairSetFor(pairs, [...clips, ...added], seal.blocks[block].settings, seal.settings);
    return this.amend({ reserve: { clips: added, blocks: [{ ...set, block }] } });
  }

  close(reason = 'Time ran out', described?: string): this {
    return this.file({ type: 'closed', reason, described, heads: this.heads() });
  }

  unseal(found: Partial<Extract<StudyEvent, { type: 'unsealed' }>> = {}, forced = false): StudyRecord {
    const partialPairs = this.seats.map(({ state, keys }) => {
      const { first = 0, answered = 0 } = partialSitting(state) ?? {};
      return keys.slice(first, first + answered).filter(({ kind }) => kind === 'pair').length;
    });
    const event = {
      type: 'unsealed' as const,
      withoutReadings: false,
      partialPairs,
      sharedClips: [],
      heads: this.heads(),
    };
    return this.file({ ...event, ...found }, forced).record();
  }

  record(): StudyRecord {
    const listeners = this.seats.map(({ state, keys, answers, events }) => ({
      events,
      commitments: keys.map(commitToKey),
      opened: keys.flatMap((key, trial) => {
        const sitting = state.sittings.find(({ first, trials }) => trial >= first && trial < first + trials)!;
        return isOpened(sitting, !!state.excluded, key.kind) ? { trial, key, answer: answers[trial] } : [];
      }),
    }));
    return { format: 1, seal: this.study.seal, events: this.events, listeners };
  }
}

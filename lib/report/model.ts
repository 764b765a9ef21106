import type { Band, Clip, Delivery, Gate } from '../protocol/design.ts';
import type { EarlierResult, SharedClips } from '../protocol/events.ts';
import type { Exclusion } from '../protocol/listener-state.ts';
import type { BlockSettings, Check, Dropped, Prediction, Role } from '../protocol/settings.ts';
import type { Agreement } from '../stats/panel.ts';
import type { Ranking } from '../stats/ranking.ts';
import type { Interval } from '../stats/wilson.ts';

export type Verdict = 'clears' | 'does-not-clear' | 'inconclusive' | 'ungated';

/** `wins` counts the candidate, or in an ABX block the correct answers. */
export interface Count {
  n: number;
  wins: number;
}

export type Tally = Count & { wilson: Interval };

/** How often Clip 1 was chosen. */
export interface Sentinels {
  n: number;
  clip1: number;
  band: Band;
}

/** The trials whose clips have one value in one column of the clip list. One prompt gives no interval. */
export type View = Count & { column: string; value: string; prompts: number; interval: Interval | null };

export interface Breakdown {
  prompts: (Count & { prompt: string })[];
  views: View[];
}

export interface Attempt {
  name: string;
  role: Role;
  attempt: 1 | 2;
  /** Pairs heard. Nothing of a partial block is opened, so there it is the count that the unsealing recorded. */
  heard: number;
}

export type Complete = Attempt & {
  status: 'complete';
  sentinels?: Sentinels;
  /** On a rerun: whether some of its pairs were added after the void. */
  chosenAfterwards?: boolean;
};

/** A panel's listeners have this much and no more: their breakdown and their gate are the panel's. */
export type TalliedBlock = Complete & Tally & { clip1: number };
export type DescriptiveBlock = TalliedBlock & Breakdown;
export type GateBlock = DescriptiveBlock & Gate;
export type ControlBlock = DescriptiveBlock & { band: Band; outside: boolean };
export type RankingBlock = Complete & { n: number } & Ranking;

export type BlockResult =
  | (Attempt & { status: 'not-started' | 'partial' })
  /** Never scored: its sentinels fell outside their band, or its listener was excluded from a panel. */
  | (Attempt & { status: 'void'; cause: 'sentinels' | 'excluded'; sentinels?: Sentinels })
  /** A panel's listener has no ranking of their own, and may have been dealt none of a block's prompts. */
  | (Complete & { n: number })
  | TalliedBlock
  | DescriptiveBlock
  | GateBlock
  | ControlBlock
  | RankingBlock;

/** One of the conditions that must all hold for a pass. `held` is null where it could not be tested. */
export interface Clause {
  name: string;
  held: boolean | null;
  detail: string;
}

export interface Decision {
  verdict: Verdict;
  clauses: Clause[];
}

export interface Statement {
  sentence: string;
  /** The report's own sentence, where `sentence` is the one that the study registered. */
  standardSentence?: string;
}

export type Finding = Decision & Statement & { checks: CheckResult[] };

export interface ListenerResult extends Partial<Finding> {
  name: string;
  seat: number;
  finished: boolean;
  excluded?: Exclusion;
  /** The last head of their chain. */
  receipt: string;
  blocks: BlockResult[];
  pooled?: Tally & { blocks: string[] };
}

/** The mean of a panel's listener × prompt cells, with its t interval. */
export interface Estimate {
  mean: number;
  interval: Interval | null;
}

export type PanelTally = Estimate &
  Breakdown & {
    clip1: number;
    listeners: { listener: string; mean: number }[];
    agreement: Agreement | null;
  };

export type PanelBlock = { name: string; role: Role; n: number } & (PanelTally | Ranking);

/** The test's figures are null where the panel has no gate or too few listeners. */
export interface PanelScore {
  size: number;
  minimum: number;
  /** The listeners who finished and were not excluded. */
  complete: number;
  alpha: number;
  mean: number | null;
  interval: Interval | null;
  t: number | null;
  df: number | null;
  p: number | null;
  /** Of the design, for the listeners who were scored, at a true preference of 0.70. */
  power: number | null;
  blocks: PanelBlock[];
  pooled?: Estimate & { blocks: string[] };
}

export type CheckResult = Check & {
  result: 'passed' | 'failed' | 'missing';
  detail: string;
  /** The clips that lack a reading. */
  missing: string[];
  favoursBaseline: boolean;
};

/** One metric over the pairs of one attempt at a block that have both readings. */
export interface ReadingSummary {
  metric: string;
  block: string;
  attempt: 1 | 2;
  instruments: string[];
  pairs: number;
  baseline: number;
  candidate: number;
  difference: number;
  interval: Interval | null;
}

export interface AmendmentSummary {
  number: number;
  at: string;
  afterFirstTrial: boolean;
  note?: string;
  reserve: { block: string; pairs: number; afterVoid: boolean }[];
  readings: string[];
  checks: string[];
}

/** What `report.json` holds. Numbers are unrounded. */
export interface Report extends Finding {
  title: string;
  fingerprint: string;
  scoring: 1;
  sealedAt: string;
  unsealedAt: string;
  /** The last head of the study's own chain, which covers every listener's. */
  head: string;
  preregistration?: { name: string; sha256: string };
  design: (BlockSettings & { pairs: number; prompts: number; reserve: number })[];
  listeners: ListenerResult[];
  panel?: PanelScore & Finding;
  readings: ReadingSummary[];
  predictions: (Prediction & { result?: 'hit' | 'miss' | 'undecided' })[];
  closed?: { at: string; reason: string; described?: string };
  amendments: AmendmentSummary[];
  dropped: Dropped[];
  caveats: string[];
  /** What a reader must know that the figures do not show. */
  notes: string[];
  sharedClips: SharedClips[];
  replicates?: Pick<EarlierResult, 'fingerprint'> & Partial<EarlierResult>;
  methods: string;
  delivery: Delivery;
  clips: Omit<Clip, 'pack' | 'offset'>[];
}

/** Everything that a listener's browser is ever told. No field may depend on a condition, a role or a sentinel. */
export type ListenerView = { room: Room } & (
  | ({ state: 'trial' } & Presentation & Progress & { position: number; total: number; next?: string[] })
  | ({ state: 'ready' } & Progress & {
        /** The number of trials in the coming sitting. */
        total: number;
        /** The URLs of its first trial. */
        next?: string[];
        /** After a sitting, the head of the listener's chain. */
        receipt?: string;
        /** Whether the coming sitting repeats one that could not be used. */
        repeat: boolean;
        /** Offered before the first sitting, and never answered to the server. */
        practice: Presentation[];
        /** A text to agree to first, by `POST /api/consent {agreed}`. */
        consent?: string;
        /** The URLs of a headphone check to pass first, by `POST /api/headphones {answers}`. */
        headphones?: string[];
      })
  | { state: 'waiting'; receipt: string }
  | {
      state: 'done';
      receipt: string;
      ending: 'finished' | 'closed' | 'screened-out' | 'declined' | 'idle';
      /** Where a panel's listener goes next. */
      exitUrl?: string;
      /** Set if they came with a recruiting site's id. */
      recruited?: true;
    }
);

/** The same for the whole study. The title is absent, because it may name a condition. */
export interface Room {
  instructions?: string;
  switching: 'keep-position' | 'restart';
  sampleRate: number;
  /** The URL of a sound at the study's level that is no trial's clip. */
  soundCheck: string;
}

export interface Presentation {
  trial: string;
  /** Clip 1, Clip 2 and, in an ABX trial, X. */
  clips: string[];
  question: string;
  text?: string;
  /** How long each clip must have sounded before a choice. */
  minListenMs: number;
}

interface Progress {
  /** Counts from 1. */
  sitting: number;
  sittings: number;
}

/** Audio clocks and timers disagree a little, so one full listen may fall this far short of a clip's length. */
export const listenToleranceMs = 100;
export const noteLimit = 500;

/** What the room opens with. */
export interface Arrival {
  /** Null without a valid invitation. */
  view: ListenerView | null;
  /** Says which of a browser's invitations this tab is for. It opens nothing without that invitation's cookie. */
  mark?: string;
}

export const markHeader = 'Earwitness-Mark';

export function roomPath(mark: string): string {
  return `/listen?mark=${mark}`;
}

import type { Clip, Delivery } from '../protocol/design.ts';

export type Format = Pick<Delivery, 'sampleRate' | 'channels'>;

/** One file, on disk before the result is given: each clip's raw interleaved little-endian PCM, then its checksum. */
export interface Pack {
  path: string;
  checksumKey: string;
}

export type Output =
  | { kind: 'none' }
  | ({ kind: 'pack' } & Pack)
  /** One path a clip, all on one disk. Without `overwrite`, a file that is there with other bytes is a problem. */
  | { kind: 'wavs'; paths: string[]; overwrite?: boolean };

export interface MatchRequest {
  /** The clips of one `padGroup` are padded with silence to the longest. */
  clips: { path: string; padGroup?: string }[];
  /** Without it: -16, or the highest level below that which every clip can reach. */
  lufs?: number;
  /** The ceiling, in dBTP. */
  truePeak: number;
  bitDepth: 16 | 24;
  /** What every clip must last, within 0.1 s. */
  durationSeconds?: number;
  /** Without it: the highest rate among the clips, and stereo if any is. */
  format?: Format;
  output: Output;
  /** Counts in clips. */
  onProgress?: (done: number, total: number) => void;
}

/** A few of a clip's delivered samples, on the 16-bit scale. Clips of one shape are sampled at the same places. */
export type Sketch = Int16Array;

export type MatchedClip = Pick<
  Clip,
  'sourceSha256' | 'audioSha256' | 'deliveredSha256' | 'frames' | 'offset' | 'gainDb' | 'before' | 'after'
> & { sketch: Sketch };

export interface MatchProblem {
  /** An index into the request's clips. With it, `cause` continues that clip's name. */
  clip?: number;
  cause: string;
  fix: string;
}

export type MatchResult =
  | { ok: true; delivery: Omit<Delivery, 'loweredBy'>; loweredBy: number[]; clips: MatchedClip[] }
  | { ok: false; problems: MatchProblem[]; audioSha256: (string | undefined)[] };

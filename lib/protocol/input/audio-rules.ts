import type { Clip, Delivery, Pair } from '../design.ts';
import type { BlockSettings } from '../settings.ts';
import { repeats } from './collections.ts';
import type { Findings } from './findings.ts';
import { limits } from './limits.ts';
import { inWords } from './words.ts';

/** A clip whose audio may not have been readable. */
export type HeardClip = Pick<Clip, 'path'> & { where?: string; audioSha256?: string };

/** Refuses pairs whose two clips hold the same audio. */
export function checkDifferent(pairs: Pair[], clips: HeardClip[], { problems }: Findings): void {
  for (const [baseline, candidate] of pairs.map((pair) => pair.map((i) => clips[i])))
    if (baseline.audioSha256 && baseline.audioSha256 === candidate.audioSha256)
      problems.push({
        where: candidate.where,
        clip: candidate.path,
        cause: `${candidate.path} holds the same audio as its partner ${baseline.path}.`,
        fix: 'Check that its condition was really applied, and render it again.',
      });
}

/** Only distinct pairs count. `pairs` is all of a block's, its reserve included. */
export function checkDistinct(
  block: BlockSettings,
  pairs: Pair[],
  clips: HeardClip[],
  findings: Findings,
): void {
  if (block.role !== 'control') checkDifferent(pairs, clips, findings);
  const audioOf = (i: number) => clips[i].audioSha256;
  const named = (pair: Pair) => pair.map((i) => clips[i].path).join(' and ');
  const heard = pairs.filter((pair) => pair.every(audioOf));
  const repeated = repeats(heard, (pair) => pair.map(audioOf).sort().join());
  for (const [again, first] of repeated)
    findings.problems.push({
      where: clips[again[1]].where,
      clip: clips[again[1]].path,
      cause: `In block ${block.name}, ${named(again)} repeat the audio of ${named(first)}.`,
      fix: 'Only distinct pairs count: render them with another seed, or remove them.',
    });
  const twins = repeats(new Set(heard.flat()), audioOf).map((twin) =>
    twin.map((i) => clips[i].path).join(' = '),
  );
  if (twins.length && !repeated.length && block.role !== 'control')
    findings.warnings.push({
      cause: `In block ${block.name}, some clips hold the same audio, so a listener may come to know it: ${inWords(twins)}.`,
    });
}

/** Refuses trials too large for a browser to decode. */
export function checkTrialSize(
  clips: (HeardClip & Pick<Clip, 'frames'>)[],
  blocks: BlockSettings[],
  { sampleRate, channels }: Delivery,
  { problems }: Findings,
): void {
  const copies = blocks.some((block) => block.method === 'abx') ? 3 : 2;
  const mostFrames = limits.decodedTrialBytes / (copies * channels * Float32Array.BYTES_PER_ELEMENT);
  for (const { where, path, frames } of clips.filter((clip) => clip.frames > mostFrames)) {
    const rate = [96_000, 48_000, 44_100, 32_000].find(
      (lower) => (frames * lower) / sampleRate <= mostFrames,
    );
    problems.push({
      where,
      clip: path,
      cause: `A trial of ${path} would decode to ${Math.ceil((frames / mostFrames) * (limits.decodedTrialBytes / 1e6))} MB in the browser, and the limit is ${limits.decodedTrialBytes / 1e6} MB.`,
      fix: `Cut its pair to ${Math.floor(mostFrames / sampleRate)} s${rate ? `, or resample every clip to ${rate / 1000} kHz` : ''}.`,
    });
  }
}

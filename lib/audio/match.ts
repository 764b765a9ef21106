import { explained } from '../disk.ts';
import type { Problem } from '../refusal.ts';
import { checksumBytes } from './checksum.ts';
import { commonFormat, commonLevel, lengthProblems, requestProblems } from './plan.ts';
import { Pool } from './pool.ts';
import type { MatchProblem, MatchRequest, MatchResult } from './request.ts';
import { folderOf, Staging } from './staging.ts';

export type { MatchedClip, MatchProblem, MatchRequest, MatchResult } from './request.ts';

/**
 * Brings clips to one format and one loudness by gain alone, on worker threads. The output is written whole or not at
 * all. What is wrong with the clips is returned, all at once; a disk that cannot be written to throws a `Refusal`.
 */
export async function matchClips(request: MatchRequest): Promise<MatchResult> {
  const problems = requestProblems(request);
  if (problems.length > 0) return { ok: false, problems, audioSha256: request.clips.map(() => undefined) };

  const pool = new Pool(request.clips.length, folderOf(request.output));
  const staging = new Staging(request.output);
  try {
    await staging.open();
    const result = await match(request, pool, staging);
    if (result.ok) await staging.commit();
    return result;
  } catch (error) {
    throw explained(error, folderOf(request.output));
  } finally {
    await pool.close();
    await staging.close();
    request.onProgress?.(request.clips.length, request.clips.length);
  }
}

/** Three passes, because the format depends on every clip's header, and the level on every clip's peaks. */
async function match(request: MatchRequest, pool: Pool, staging: Staging): Promise<MatchResult> {
  const { clips, bitDepth, truePeak, onProgress } = request;
  const problems: MatchProblem[] = [];
  let steps = 0;
  const settle = <Value>(clip: number, outcome?: { value: Value } | { problem: Problem }) => {
    if (++steps % 3 === 0 && steps < 3 * clips.length) onProgress?.(steps / 3, clips.length);
    if (!outcome || 'value' in outcome) return outcome?.value;
    problems.push({ clip, cause: outcome.problem.cause, fix: outcome.problem.fix! });
  };

  const sources = await pool.map(clips, async ({ path }, clip) => settle(clip, await pool.run('open', path)));
  const shapes = sources.map((source) => source?.pcm);
  for (const problem of lengthProblems(shapes, request)) problems.push(problem);
  const refused = (): MatchResult => ({
    ok: false,
    problems: problems.sort((a, b) => a.clip! - b.clip!),
    audioSha256: sources.map((source) => source?.audioSha256),
  });

  const { frames, ...format } = commonFormat(shapes, request);
  const shapeOf = (clip: number) => ({ ...format, frames: frames[clip] });
  const conformed = await pool.map(sources, async (source, clip) =>
    settle(clip, source && (await pool.run('conform', source, shapeOf(clip)))),
  );
  const level = commonLevel(
    conformed.map((clip) => clip?.before),
    request,
  );
  for (const problem of level.problems) problems.push(problem);
  if (problems.length > 0) return refused();

  const target = { bitDepth, lufs: level.lufs, truePeak };
  let packBytes = 0;
  const matched = await pool.map(conformed, async (measured, clip) => {
    const { before, resampled: source = sources[clip]! } = measured!;
    const ready = { source, before, shape: shapeOf(clip) };
    const offset = packBytes;
    packBytes += (frames[clip] * format.channels * bitDepth) / 8 + checksumBytes;
    const delivered = settle(
      clip,
      await pool.run('deliver', ready, target, staging.destination(clip, offset)),
    );
    staging.flushSoon();
    return {
      sourceSha256: source.sourceSha256,
      audioSha256: source.audioSha256,
      frames: frames[clip],
      offset,
      before: { lufs: before.lufs, truePeak: before.truePeak },
      ...delivered!,
    };
  });
  if (problems.length > 0) return refused();
  for (const problem of await staging.losses()) problems.push(problem);
  if (problems.length > 0) return refused();
  return { ok: true, delivery: { ...format, ...target }, loweredBy: level.loweredBy, clips: matched };
}

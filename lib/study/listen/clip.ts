import { presentedClips } from '../../protocol/trial.ts';
import { Refusal } from '../../refusal.ts';
import type { Store } from '../../store/store.ts';
import { warmClips } from '../../store/warm.ts';
import { bytesOf, deliverClip, type WavStream } from '../deliver.ts';
import { openKey, tokensOf } from '../keys.ts';
import { requireSeat, type Pass } from './seat.ts';
import { reachableTrials } from './view.ts';

/** The clip behind a URL, which is valid only for its listener, during its trial and the trial or screen before. */
export async function presentClip(store: Store, pass: Pass, token: string): Promise<WavStream> {
  const seat = await requireSeat(store.db, pass);
  for (const trial of await reachableTrials(store.db, seat)) {
    const side = tokensOf(trial).clips.indexOf(token);
    if (side < 0) continue;
    const presented = presentedClips(openKey(store.vault, trial));
    const clips = presented.map((index) => seat.state.clips[index]);
    await warmClips(store.dir, trial.tokens, clips, bytesOf(clips[0], seat.state.seal.delivery));
    return deliverClip(store, seat.state, presented[side]);
  }
  throw new Refusal('not-found', { cause: 'This clip is not part of the current trial or the next.' });
}

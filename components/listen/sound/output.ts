import { Howler } from 'howler';

/** The volume control's floor. It stops short of silence, so that the listening gate never counts none. */
export const quietestDb = -40;

const volumeKey = 'earwitness-volume-db';
const volumeListeners = new Set<() => void>();

/** Gives Howler a context at the study's rate. Its own runs at the device's, and would resample every clip. */
export function openOutput(sampleRate: number): void {
  if (Howler.ctx?.sampleRate === sampleRate) return;
  void Howler.ctx?.close();
  Howler.ctx = new AudioContext({ sampleRate });
  Howler.masterGain = Howler.ctx.createGain();
  Howler.masterGain.connect(Howler.ctx.destination);
  setVolumeDb(volumeDb());
  // Otherwise an iPhone's ring switch mutes Web Audio while the gate runs on.
  const { audioSession } = navigator as { audioSession?: { type: string } };
  if (audioSession) audioSession.type = 'playback';
}

/** Browsers let sound start, or start again after an interruption, only from a click or a key. */
export function wakeOutput(): void {
  if (Howler.ctx.state !== 'running') void Howler.ctx.resume();
}

/** Calls back when the system takes the sound away or the page is hidden. Returns the way to unsubscribe. */
export function onInterruption(listener: () => void): () => void {
  const { ctx } = Howler;
  const subscription = new AbortController();
  ctx.addEventListener('statechange', () => ctx.state !== 'running' && listener(), subscription);
  document.addEventListener('visibilitychange', () => document.hidden && listener(), subscription);
  return () => subscription.abort();
}

/** Kept in the browser, so that a reload never comes back louder. */
export function volumeDb(): number {
  return Number(localStorage.getItem(volumeKey)) || 0;
}

export function setVolumeDb(wantedDb: number): void {
  const db = Math.min(0, Math.max(quietestDb, wantedDb));
  if (db !== volumeDb()) localStorage.setItem(volumeKey, String(db));
  Howler.volume(10 ** (db / 20));
  volumeListeners.forEach((listener) => listener());
}

export function onVolume(listener: () => void): () => void {
  volumeListeners.add(listener);
  return () => volumeListeners.delete(listener);
}

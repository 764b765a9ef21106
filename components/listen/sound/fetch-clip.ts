import { Howler } from 'howler';
import { markHeaders } from '../mark.ts';
import { download } from './download.ts';
import { takeEarlyFile } from './early-files.ts';
import { readWav, type Wav } from './wav.ts';

/** The server no longer offers this URL to this listener. */
export class StaleClip extends Error {}

/** Past clips' buffers, to be filled again. Left to the collector, those of half a dozen trials would pile up. */
let spares: AudioBuffer[] = [];
const sparesKept = 3;

export function recycle(buffers: AudioBuffer[]): void {
  spares = [...buffers, ...spares].slice(0, sparesKept);
}

export async function fetchClip(url: string, signal: AbortSignal): Promise<AudioBuffer> {
  const file = await (takeEarlyFile(url) ?? download(url, signal, markHeaders()));
  if (file === 401 || file === 404) throw new StaleClip();
  if (typeof file === 'number') throw new Error('The clip did not load.');
  const wav = readWav(file);
  const buffer = bufferFor(wav);
  for (let channel = 0; channel < wav.channels; channel++) {
    wav.readChannel(channel, buffer.getChannelData(channel));
  }
  free(file);
  return buffer;
}

function bufferFor({ channels, frames, sampleRate }: Wav): AudioBuffer {
  const at = spares.findIndex(
    (spare) =>
      spare.length === frames && spare.numberOfChannels === channels && spare.sampleRate === sampleRate,
  );
  return at < 0 ? Howler.ctx.createBuffer(channels, frames, sampleRate) : spares.splice(at, 1)[0];
}

/** Frees a file at once, by posting it to nobody. Detaching it is not enough: Chromium keeps a download's memory. */
function free(file: ArrayBuffer): void {
  const { port1, port2 } = new MessageChannel();
  port2.close();
  port1.postMessage(null, [file]);
  port1.close();
}

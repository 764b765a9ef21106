import { refuseCutOff } from '../limits.ts';
import { readAiff } from './aiff.ts';
import { decodeCompressed } from './compressed.ts';
import { requireWholeOgg } from './ogg.ts';
import type { Pcm } from './pcm.ts';
import { bytesAt, type Span } from './span.ts';
import type { Spool } from './spool.ts';
import { readWav } from './wav.ts';

/** A file's samples: in place if it holds plain PCM, and otherwise in the spool. Its content decides, never its name. */
export async function decode(path: string, file: Span, spool: Spool): Promise<Pcm> {
  const pcm = await decodeKnown(withoutId3(file), spool);
  return pcm ?? (await import('./ffmpeg.ts')).decodeWithFfmpeg(path, spool);
}

async function decodeKnown(file: Span, spool: Spool): Promise<Pcm | undefined> {
  const head = bytesAt(file, 0, 64).toString('latin1');
  if (/^(RIFF|RIFX|RF64|BW64)....WAVE/s.test(head)) return readWav(file);
  if (/^FORM....AIF[FC]/s.test(head)) return readAiff(file);
  if (head.startsWith('fLaC')) return decodeCompressed(file, 1e-6, spool);
  if (head.startsWith('OggS')) {
    requireWholeOgg(file);
    // FFmpeg counts an Opus stream's length from time zero, wherever it starts.
    return decodeCompressed(file, Infinity, spool);
  }
  // The start of an MPEG layer III frame.
  if (/^\xff[\xe2\xe3\xf2\xf3\xfa\xfb]/.test(head)) return decodeMp3(file, spool);
}

/** The decoder's idea of an MP3 file's length can be a guess from its size, so only a Xing header's count is held to. */
async function decodeMp3(file: Span, spool: Spool): Promise<Pcm | undefined> {
  const pcm = await decodeCompressed(file, Infinity, spool);
  const head = bytesAt(file, 0, 64);
  const tag = head.toString('latin1', 0, 44).search(/Xing|Info/);
  if (!pcm || tag < 0 || !(head[tag + 7] & 1)) return pcm;
  const stated = (head.readUInt32BE(tag + 8) * (pcm.sampleRate < 32_000 ? 576 : 1152)) / pcm.sampleRate;
  const seconds = pcm.frames / pcm.sampleRate;
  // The count includes the encoder's delay and padding, of up to 4095 frames each.
  return seconds < stated - 8190 / pcm.sampleRate ? refuseCutOff(seconds, stated) : pcm;
}

/** Taggers put ID3v2 tags, and zeros after them, in front of any format. */
function withoutId3(file: Span): Span {
  const head = bytesAt(file, 0, 10);
  if (head.length < 10 || head.toString('latin1', 0, 3) !== 'ID3') return file;
  const footer = head[5] & 0x10 ? 10 : 0;
  const tag = 10 + footer + head.subarray(6).reduce((size, byte) => size * 128 + (byte & 127), 0);
  const zeros = bytesAt(file, tag, 1 << 16).findIndex(Boolean);
  const skipped = Math.min(file.size, tag + Math.max(0, zeros));
  return { fd: file.fd, start: file.start + skipped, size: file.size - skipped };
}

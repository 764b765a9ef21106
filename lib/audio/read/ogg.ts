import { refuseClip, refuseDamaged } from '../limits.ts';
import { bytesAt, type Span } from './span.ts';

// RFC 3533 gives a page's layout and its checksum.
const headerBytes = 27;
const [beginsStream, endsStream] = [2, 4];

const remainders = Int32Array.from({ length: 256 }, (_, byte) => {
  let remainder = byte << 24;
  for (let bit = 0; bit < 8; bit++) remainder = (remainder << 1) ^ (remainder < 0 ? 0x04c11db7 : 0);
  return remainder;
});

/** The page at an offset, if one is there whole and unharmed. */
function pageAt(file: Span, offset: number): Buffer | undefined {
  const head = bytesAt(file, offset, headerBytes + 255);
  if (head.length < headerBytes || head.toString('latin1', 0, 4) !== 'OggS') return undefined;
  const segments = head.subarray(headerBytes, headerBytes + head[26]);
  const size = segments.reduce((sum, bytes) => sum + bytes, headerBytes + head[26]);
  if (offset + size > file.size) refuseDamaged('it is cut off within an Ogg page');
  const page = bytesAt(file, offset, size).fill(0, 22, 26);
  let checksum = 0;
  for (let i = 0; i < page.length; i++) checksum = (checksum << 8) ^ remainders[(checksum >>> 24) ^ page[i]];
  return checksum === head.readInt32LE(22) ? page : undefined;
}

/**
 * Refuses an Ogg file that is not one whole recording. FFmpeg skips a harmed page without an error, and of recordings
 * that were joined it may give only the first.
 */
export function requireWholeOgg(file: Span): void {
  /** The number of the next page of each stream that has not ended. */
  const due = new Map<number, number>();
  let offset = 0;
  for (let page; (page = pageAt(file, offset)); offset += page.length) {
    const [flags, stream, number] = [page[5], page.readUInt32LE(14), page.readUInt32LE(18)];
    if (flags & beginsStream) {
      if (offset > 0 && due.size === 0)
        refuseClip('holds several recordings, joined end to end.', 'Keep one of them, or convert it to WAV.');
    } else if (due.get(stream) !== number) refuseDamaged('one of its Ogg pages is missing');
    if (flags & endsStream) due.delete(stream);
    else due.set(stream, number + 1);
  }
  if (file.size - offset < headerBytes && due.size > 0)
    refuseDamaged('it is cut off before its last Ogg page');
  if (offset === 0 || due.size > 0) refuseDamaged('one of its Ogg pages fails its checksum');
}

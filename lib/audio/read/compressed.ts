import { refuseCutOff, refuseDamaged } from '../limits.ts';
import { copyFrame, spoolFrames, type Frame } from './frames.ts';
import { withLibav, type Libav } from './libav.ts';
import { isClipped, turnDown, turnedUp } from './mp3-headroom.ts';
import type { Pcm } from './pcm.ts';
import { bytesAt, type Span } from './span.ts';
import type { Spool } from './spool.ts';

const device = 'clip';

/** 24 dB of headroom. */
const mostHalvings = 4;

/** One reading of a file's sound. The numbers are FFmpeg's pointers, but for `stream`, which is an index. */
interface Reading {
  demuxer: number;
  stream: number;
  decoder: number;
  packet: number;
  frame: number;
  isMp3: boolean;
  /** Whether bytes that do not decode may come before or after the sound, as tags often do. */
  allowsStrayBytes: boolean;
  /** How far an MP3 file is turned down. */
  halvings: number;
  /** Set where the reading was given up, as it needs more headroom. */
  clipped?: true;
}

/**
 * Decodes FLAC, MP3, Ogg Vorbis or Opus into the spool. Gives nothing for a file or a codec that it does not know.
 * `slackSeconds` is how far short of its stated length the sound may fall.
 */
export function decodeCompressed(file: Span, slackSeconds: number, spool: Spool): Promise<Pcm | undefined> {
  return withLibav(async (libav) => {
    libav.mkblockreaderdev_sync(device, file.size);
    libav.onblockread = (name, position) =>
      libav.ff_block_reader_dev_send_sync(name, position, bytesAt(file, position, 1 << 16));
    const pcm = await readDevice(libav, slackSeconds, spool, 0);
    libav.unlink_sync(device);
    return pcm;
  });
}

async function readDevice(
  libav: Libav,
  slackSeconds: number,
  spool: Spool,
  halvings: number,
): Promise<Pcm | undefined> {
  const [demuxer, streams] = await libav
    .ff_init_demuxer_file(device)
    .catch(() => refuseDamaged('its header cannot be read'));
  const stream = streams.find(({ codec_type }) => codec_type === libav.AVMEDIA_TYPE_AUDIO);
  const codec = stream && libav.avcodec_find_decoder_sync(stream.codec_id);
  if (!codec) return void (await libav.avformat_close_input_js(demuxer));

  const name = libav.AVCodec_name_sync(codec);
  const reading: Reading = {
    demuxer,
    stream: stream.index,
    decoder: openDecoder(libav, codec, stream.codecpar, halvings),
    packet: libav.av_packet_alloc_sync(),
    frame: libav.av_frame_alloc_sync(),
    isMp3: name === 'mp3',
    // A FLAC file that was piped states no length, so nothing else would show that those bytes had been sound.
    allowsStrayBytes: name !== 'flac' || stream.duration > 0,
    halvings,
  };
  const pcm = await spoolFrames(framesOf(libav, reading), spool);
  libav.av_frame_free_js_sync(reading.frame);
  libav.av_packet_free_js_sync(reading.packet);
  libav.avcodec_free_context_js_sync(reading.decoder);
  await libav.avformat_close_input_js(demuxer);

  if (reading.clipped) return readDevice(libav, slackSeconds, spool, halvings + 1);
  const seconds = pcm.frames / pcm.sampleRate;
  return seconds < stream.duration - slackSeconds ? refuseCutOff(seconds, stream.duration) : pcm;
}

function openDecoder(libav: Libav, codec: number, parameters: number, halvings: number): number {
  const decoder = libav.avcodec_alloc_context3_sync(codec);
  libav.avcodec_parameters_to_context_sync(decoder, parameters);
  // A frame that was turned down no longer fits its checksum.
  libav.av_opt_set_sync(decoder, 'err_detect', halvings ? 'explode' : 'crccheck+explode', 0);
  // Its default of 16 bits would clip the peaks that lossy coding lifts above full scale.
  if (libav.AVCodec_name_sync(codec) === 'libopus')
    libav.av_opt_set_sync(decoder, 'request_sample_fmt', 'flt', 0);
  if (libav.avcodec_open2_sync(decoder, codec, 0) < 0) refuseDamaged('its header cannot be read');
  return decoder;
}

async function* framesOf(libav: Libav, reading: Reading): AsyncGenerator<Frame> {
  const { demuxer, stream, decoder, packet, frame, halvings } = reading;
  // Stray bytes within the sound would be a gap.
  let state = 'before' as 'before' | 'sound' | 'after';
  for (let more = true; more; libav.av_packet_unref_sync(packet)) {
    more = (await libav.av_read_frame(demuxer, packet)) >= 0;
    if (more && libav.AVPacket_stream_index_sync(packet) !== stream) continue;
    if (more && halvings) turnDownPacket(libav, packet, halvings);
    let status = libav.avcodec_send_packet_sync(decoder, more ? packet : 0);
    while (status >= 0 && (status = libav.avcodec_receive_frame_sync(decoder, frame)) >= 0) {
      if (state === 'after') refuseDamaged('part of it cannot be decoded');
      state = 'sound';
      const decoded = copyFrame(libav, frame);
      yield halvings ? turnedUp(decoded, halvings) : decoded;
      if (reading.isMp3 && halvings < mostHalvings && isClipped(decoded))
        return void (reading.clipped = true);
    }
    if (status === -libav.EAGAIN || status === libav.AVERROR_EOF) continue;
    if (!reading.allowsStrayBytes) refuseDamaged('part of it cannot be decoded');
    if (state === 'sound') state = 'after';
  }
}

function turnDownPacket(libav: Libav, packet: number, halvings: number): void {
  libav.av_packet_make_writable_sync(packet);
  const data = libav.AVPacket_data_sync(packet);
  const bytes = libav.copyout_u8_sync(data, libav.AVPacket_size_sync(packet));
  turnDown(bytes, halvings);
  libav.copyin_u8_sync(data, bytes);
}

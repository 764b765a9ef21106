import type { ReactNode } from 'react';
import type { Arrival } from '@/lib/protocol/view.ts';
import { markHeaders } from './mark.ts';
import { earlyFilesScript } from './sound/early-files.ts';

/**
 * One silent sample, never played. Loading it opens the sound device in the background;
 * left to the first AudioContext, that would hold the whole page for some 40 ms.
 */
const silence = 'data:audio/wav;base64,UklGRiYAAABXQVZFZm10IBAAAAABAAEAgLsAAAB3AQACABAAZGF0YQIAAAAAAA==';

/** After the first frame, when it competes less with the scripts for the processor. */
const wakeDevice = `requestAnimationFrame(() => setTimeout(() => new Audio('${silence}')))`;

/** The work that a trial's HTML sets going before the room's scripts have arrived. It goes last, as it holds up the parser. */
export async function HeadStart({ arrival }: { arrival: Promise<Arrival> }): Promise<ReactNode> {
  const { view, mark } = await arrival;
  if (view?.state !== 'trial') return null;
  const script = `${earlyFilesScript(view.clips, markHeaders(mark))};${wakeDevice}`;
  return <script dangerouslySetInnerHTML={{ __html: script }} />;
}

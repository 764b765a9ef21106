import { consolePath } from '../lib/study/invitations.ts';
import { lostClips } from '../lib/study/lost-clips.ts';
import { servedStore, tidyStore } from '../lib/study/open.ts';
import { listStudies, studyStatus } from '../lib/study/status.ts';
import { bold, print, table, warn, type Common } from './output.ts';
import { startServer, type Address } from './server.ts';

const studiesShown = 5;

export async function run(options: Common & Address): Promise<void> {
  const url = await startServer(options, async () => tidyStore(await servedStore(options.data)));
  const store = await servedStore();
  const consoleUrl = url + consolePath(store);

  // A log may be read by a listener, so it names each study by its id alone.
  const links: string[][] = [];
  const open = (await listStudies(store)).filter(({ phase }) => phase === 'listening');
  for (const { study } of open) warn(await lostClips(store, study));
  for (const { study } of open.slice(0, studiesShown)) {
    const { openLink, listeners } = await studyStatus(store, study);
    const waiting = listeners.filter(({ stage }) => stage !== 'done');
    if (openLink) links.push([`Study ${study}, open link`, url + openLink]);
    else links.push(...waiting.map(({ listener, path }) => [`Study ${study}, ${listener}`, url + path]));
  }
  print(options, { url, console: consoleUrl }, () => [
    bold(`Earwitness is running at ${url}`),
    '',
    ...table([['Console (keep it to yourself)', consoleUrl], ...links]),
    '',
    'Ctrl-C stops it. Every answer is already on disk.',
  ]);
}

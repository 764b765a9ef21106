import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { packageRoot } from '../lib/install.ts';
import type { Sealed } from '../lib/study/seal.ts';
import { json, type Server } from '../test/support/command.ts';
import { smallStudy } from '../test/support/studies.ts';
import { Client, type Trial } from './client.ts';
import { elapsedMs, median, repeat, timeProcess, type Row } from './harness.ts';

const atOnce = 8;

async function startBare(data: string, clip: string): Promise<{ url: string; stop: () => void }> {
  const [next, app] = [join(packageRoot, 'node_modules/next/dist/bin/next'), join(packageRoot, 'bench/bare')];
  await timeProcess([process.execPath, next, 'build', '--webpack', app]);
  const env = {
    ...process.env,
    EARWITNESS_DATA: data,
    EARWITNESS_PACKAGE_ROOT: packageRoot,
    BARE_CLIP: clip,
  };
  const child = spawn(process.execPath, [next, 'start', app, '-H', '127.0.0.1', '-p', '0'], {
    env,
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  let url: string | undefined;
  while (!url) url = `${await once(child.stdout, 'data')}`.match(/http:\/\/127\.0\.0\.1:\d+/)?.[0];
  return { url, stop: () => void child.kill() };
}

/** Requests a second, with several clients each sending one after another. */
async function rate(
  clients: Client[],
  each: number,
  send: (client: Client, index: number) => Promise<unknown>,
): Promise<number> {
  const ms = await elapsedMs(() =>
    Promise.all(clients.map((client, index) => repeat(each, () => send(client, index)))),
  );
  return (1000 * clients.length * each) / ms;
}

export async function flatOut(server: Server, data: string, real: Sealed, clip: string): Promise<Row[]> {
  const begin = async ({ invites }: Sealed): Promise<[Client[], Trial[]]> => {
    const clients = Array.from({ length: atOnce }, () => new Client(server.url));
    return [clients, await Promise.all(clients.map((client, i) => client.start(invites[i].path)))];
  };
  const long = smallStudy({ prompts: 600, sampleRate: 8000, settings: { panel: { size: 2 * atOnce } } });
  const sealed = await json<Sealed>(['seal', long], { data });
  const [answering, views] = await begin(sealed);
  const [fetching, pairs] = await begin(real);
  const [bareClients] = await begin({ ...sealed, invites: sealed.invites.slice(atOnce) });

  const bare = await startBare(data, clip);
  for (const client of bareClients) client.url = bare.url;
  const runs = await repeat(7, async () => [
    await rate(answering, 80, async (client, i) => (views[i] = await client.answer(views[i]))),
    await rate(bareClients, 80, (client) => client.answer(views[0])),
    await rate(fetching, 15, (client, i) => client.fetch(pairs[i].clips[0])),
    await rate(bareClients, 15, (client) => client.fetch('/api/clip')),
  ]).finally(bare.stop);
  const warm = (column: number): number => median(runs.slice(2).map((run) => run[column]));
  return ['Answers', 'Clips of 30 s'].map((what, i) => ({
    name: `${what}, flat out`,
    unit: '/s',
    figure: warm(2 * i),
    baseline: { name: 'a bare Next route', figure: warm(2 * i + 1) },
    target: { atLeastTimes: 0.7 },
  }));
}

/** Several listeners sit the same long study in turn, so that the one answer which ends a sitting has a median too. */
export async function longSitting(server: Server, data: string): Promise<Row[]> {
  const listeners = Array.from({ length: 7 }, (_, i) => `listener-${i}`);
  const file = smallStudy({
    prompts: 2388,
    sampleRate: 8000,
    block: { sentinels: 12 },
    settings: { listeners },
  });
  const { invites } = await json<Sealed>(['seal', file], { data });
  const sittings = await repeat(invites.length, async (i) => {
    const client = new Client(server.url);
    let view = await client.start(invites[i].path);
    return repeat(view.total, () => elapsedMs(async () => (view = await client.answer(view))));
  });
  return [1, 100].map((count) => ({
    name: `The last ${count > 1 ? `${count} answers` : 'answer'} of ${sittings[0].length}`,
    unit: 'ms',
    figure: median(sittings.flatMap((times) => times.slice(-count))),
    baseline: {
      name: count > 1 ? `the first ${count}` : 'the first',
      figure: median(sittings.flatMap((times) => times.slice(0, count))),
    },
    target: { atMostTimes: 1.2 },
  }));
}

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

async function startBare(data: string, clips: string[]): Promise<{ url: string; stop: () => void }> {
  const [next, app] = [join(packageRoot, 'node_modules/next/dist/bin/next'), join(packageRoot, 'bench/bare')];
  await timeProcess([process.execPath, next, 'build', '--webpack', app]);
  const env = {
    ...process.env,
    EARWITNESS_DATA: data,
    EARWITNESS_PACKAGE_ROOT: packageRoot,
    BARE_CLIPS: JSON.stringify(clips),
  };
  const child = spawn(process.execPath, [next, 'start', app, '-H', '127.0.0.1', '-p', '0'], {
    env,
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  let url: string | undefined;
  while (!url) url = `${await once(child.stdout, 'data')}`.match(/http:\/\/127\.0\.0\.1:\d+/)?.[0];
  return { url, stop: () => void child.kill() };
}

/** Requests a second, with several lanes each sending one after another. */
async function rate(each: number, send: (lane: number) => Promise<unknown>): Promise<number> {
  const lanes = Array.from({ length: atOnce }, (_, lane) => lane);
  const ms = await elapsedMs(() => Promise.all(lanes.map((lane) => repeat(each, () => send(lane)))));
  return (1000 * atOnce * each) / ms;
}

export async function flatOut(server: Server, data: string, real: Sealed, clips: string[]): Promise<Row[]> {
  const begin = ({ invites }: Sealed): Promise<{ client: Client; view: Trial }[]> =>
    repeat(invites.length, async (i) => {
      const client = new Client(server.url);
      return { client, view: await client.start(invites[i].path) };
    });
  const long = smallStudy({ prompts: 1100, sampleRate: 8000, settings: { panel: { size: 2 * atOnce } } });
  const answering = await begin(await json<Sealed>(['seal', long], { data }));
  const bareSeats = answering.splice(atOnce);
  // As in a sitting, no URL is asked for twice.
  const fetches = (await begin(real)).flatMap(({ client, view }) =>
    [...view.clips, ...view.next!].map((url) => () => client.fetch(url)),
  );

  const bare = await startBare(data, clips);
  for (const { client } of bareSeats) client.url = bare.url;
  const runs = await repeat(7, async () => [
    await rate(150, async (i) => (answering[i].view = await answering[i].client.answer(answering[i].view))),
    await rate(150, (i) => bareSeats[i].client.answer(bareSeats[i].view)),
    await rate(14, () => fetches.pop()!()),
    await rate(14, (i) => bareSeats[i].client.fetch('/api/clip')),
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

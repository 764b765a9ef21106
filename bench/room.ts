import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { json, serve, type Place } from '../test/support/command.ts';
import { Visitor } from '../test/support/listener.ts';
import { grid, smallStudy, writeStudy } from '../test/support/studies.ts';
import { median, repeat, type Bench, type Row } from './harness.ts';
import { serveBarePage, warmPairMs } from './room-bare.ts';
import { clipsFetched, coldLoadMs, open, openRoom, pressToPlayableMs } from './room-browser.ts';
import { inFreshTab } from './room-tab.ts';

const runs = 15;
const trials = 72;

/** Two prompts under nine conditions make 72 trials out of 18 clips. Each run has a listener of its own. */
function longSitting(dir: string): string {
  const conditions = [...'abcdefghi'];
  const blocks = [{ name: 'R', role: 'descriptive', method: 'ranking', conditions }];
  const listeners = Array.from({ length: runs + 1 }, (_, i) => `listener-${i}`);
  const format = { seconds: 30, sampleRate: 48_000, channels: 2 };
  return writeStudy({ dir, rows: grid(conditions, 2), settings: { blocks, listeners }, ...format });
}

async function invitationsTo(file: string, place: Place, url: string): Promise<string[]> {
  const { invites } = await json<{ invites: { path: string }[] }>(['seal', file], place);
  return invites.map(({ path }) => url + path);
}

function roomColdMs(invitation: string): Promise<number> {
  return inFreshTab(async (tab) => {
    await openRoom(tab, invitation);
    return coldLoadMs(tab);
  });
}

function bareMs(url: string): Promise<{ bare: number; warm: number }> {
  return inFreshTab(async (tab) => {
    await open(tab, url);
    return { bare: await coldLoadMs(tab), warm: await warmPairMs(tab) };
  });
}

function startMs(invitation: string): Promise<number> {
  return inFreshTab(async (tab) => {
    await openRoom(tab, invitation);
    await clipsFetched(tab, 2);
    return pressToPlayableMs(tab, 'Start sitting', 1);
  });
}

/** Sits a whole sitting, playing both clips of each trial. */
function sit(invitation: string): Promise<{ confirmMs: number[]; memoryMb: number[] }> {
  return inFreshTab(async (tab) => {
    const [confirmMs, memoryMb]: number[][] = [[], []];
    await openRoom(tab, invitation);
    await clipsFetched(tab, 2);
    await pressToPlayableMs(tab, 'Start sitting', 1);
    for (let position = 1; position <= trials; position++) {
      await clipsFetched(tab, 2 * Math.min(position + 1, trials));
      for (const name of ['Play clip 1', 'Play clip 2', 'Choose clip 1']) {
        await tab.evaluate(`press('${name}')`);
        await sleep(30);
      }
      memoryMb.push(await tab.rendererMb());
      if (position < trials) confirmMs.push(await pressToPlayableMs(tab, 'Confirm', position + 1));
    }
    return { confirmMs, memoryMb };
  });
}

async function loadRows([sitter, ...invitations]: string[], bareUrl: string): Promise<Row[]> {
  const { confirmMs, memoryMb } = await sit(sitter);
  const times = await repeat(runs, async (run) => ({
    ...(await bareMs(bareUrl)),
    start: await startMs(invitations[run]),
    cold: await roomColdMs(invitations[run]),
  }));
  const typical = (name: keyof (typeof times)[0]): number => median(times.map((time) => time[name]));
  const againstWarm = {
    unit: 'ms',
    baseline: { name: 'the bare page, warm, for another pair', figure: typical('warm') },
    target: { timesFaster: 2 },
  } as const;
  return [
    {
      name: 'Room: cold load, mid-sitting, to both clips playable',
      unit: 'ms',
      figure: typical('cold'),
      baseline: { name: 'a bare page that fetches and decodes a pair', figure: typical('bare') },
      target: { atMostTimes: 1.5 },
    },
    { name: 'Room: "Start sitting" to playable', figure: typical('start'), ...againstWarm },
    { name: 'Room: "Confirm" to the next trial playable', figure: median(confirmMs), ...againstWarm },
    {
      name: `Room: renderer memory at trial ${trials}`,
      unit: 'MB',
      figure: memoryMb[trials - 1],
      baseline: { name: 'at trial 2', figure: memoryMb[1] },
      target: { atMostTimes: 1.2 },
      note: `at most ${Math.round(Math.max(...memoryMb))} MB at any trial`,
    },
  ];
}

async function growthRow(scratch: string, place: Place, url: string): Promise<Row> {
  const [small, large] = await repeat(2, async (i) => {
    const file = smallStudy({ dir: join(scratch, `size-${i}`), prompts: [24, 2400][i] });
    const [invitation] = await invitationsTo(file, place, url);
    await (await Visitor.at(url, invitation)).start();
    return invitation;
  });
  const times = await repeat(runs, async () => [await roomColdMs(small), await roomColdMs(large)]);
  return {
    name: 'Room: first trial of 2,400 pairs',
    unit: 'ms',
    figure: median(times.map(([, ms]) => ms)),
    baseline: { name: 'of 24 pairs', figure: median(times.map(([ms]) => ms)) },
    target: { atMostTimes: 1.2 },
    note: 'half-second clips',
  };
}

export const run: Bench = async (scratch) => {
  const place = { data: join(scratch, 'data') };
  const file = longSitting(scratch);
  const bareUrl = await serveBarePage(
    ['a', 'b'].map((condition) => join(scratch, condition, 'P01_seed1.wav')),
  );
  const server = await serve(place);
  try {
    const rows = await loadRows(await invitationsTo(file, place, server.url), bareUrl);
    return [...rows, await growthRow(scratch, place, server.url)];
  } finally {
    await server.stop();
  }
};

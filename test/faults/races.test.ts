import { setTimeout } from 'node:timers/promises';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { closeStudy } from '../../lib/study/close.ts';
import { sealStudy } from '../../lib/study/seal.ts';
import { studyStatus } from '../../lib/study/status.ts';
import { json, serve } from '../support/command.ts';
import { sit } from '../support/in-process.ts';
import { Visitor } from '../support/listener.ts';
import { newPlace, storeAt } from '../support/place.ts';
import { smallStudy } from '../support/studies.ts';
import { finish, inStore, leftovers } from './support.ts';
import { studyRecord } from '../support/whole.ts';

// Two servers, since within one process SQLite's only connection already puts requests in line.
let place, store, servers;
beforeAll(async () => {
  store = await storeAt((place = await newPlace()));
  servers = await Promise.all([serve(place), serve(place)]);
});
afterAll(() => Promise.all([store.close(), ...servers.map((server) => server.stop())]));

/** One listener at their first trial, with a browser on each server. */
async function atFirstTrial() {
  const { study, invites } = await sealStudy(store, smallStudy());
  const visitors = await Promise.all(servers.map(({ url }) => Visitor.at(url, invites[0].path)));
  const [view, same] = await Promise.all(visitors.map((visitor) => visitor.start()));
  expect(same).toEqual(view);
  return { study, visitors, view };
}

const answered = async (study) => (await studyStatus(store, study)).answered;

/** Runs `meanwhile` with the study's lock held, so that whatever it starts is waiting when the lock comes free. */
const holding = (study, meanwhile) => store.write(study, meanwhile);

test('the same answer 50 times at once is stored once, and each is acknowledged', async () => {
  const { study, visitors, view } = await atFirstTrial();
  const replies = await Promise.all(Array.from({ length: 50 }, (_, i) => visitors[i % 2].answer(view, 2)));
  expect(replies.map(({ status }) => status)).toEqual(Array(50).fill(200));
  for (const reply of replies) expect((await reply.json()).position).toBe(2);
  expect(await answered(study)).toBe(1);
  expect((await finish(store, study)).listeners[0].opened[0].answer.choice).toBe(2);
});

test('of two different answers at once, the acknowledged one stands and the other gets 409', async () => {
  const { study, visitors } = await atFirstTrial();
  const acknowledged = [];
  for (let view; (view = await visitors[0].view()).state === 'trial';) {
    const replies = await Promise.all(visitors.map((visitor, i) => visitor.answer(view, i + 1)));
    expect(replies.map(({ status }) => status).sort()).toEqual([200, 409]);
    acknowledged.push(replies.findIndex(({ ok }) => ok) + 1);
  }
  const { opened } = (await finish(store, study)).listeners[0];
  expect(opened.map(({ answer }) => answer.choice)).toEqual(acknowledged);
});

test.each([0, 5, 15, 200])(
  'an answer %i ms ahead of a close is kept if it is acknowledged, else not',
  async (ms) => {
    const { study, visitors, view } = await atFirstTrial();
    const [reply] = await Promise.all([
      visitors[0].answer(view, 1),
      setTimeout(ms).then(() => closeStudy(store, study, { reason: 'Out of time' })),
    ]);
    if (!reply.ok)
      expect([reply.status, await reply.text()]).toEqual([409, expect.stringMatching(/was closed/)]);
    const { events } = (await finish(store, study)).listeners[0];
    expect(events.filter(({ event }) => event.type === 'answered')).toHaveLength(Number(reply.ok));
  },
);

test('two unseals at once record one event and print one report', async () => {
  const { study, invites } = await sealStudy(store, smallStudy());
  await sit(store, invites[0].path);
  let both;
  await holding(study, async () => {
    both = Promise.all([json(['unseal', study], place), json(['unseal', study], place)]);
    await setTimeout(2000);
  });
  const [first, second] = await both;
  expect(first.listeners[0].blocks[0].wins).toBe(8);
  expect(second).toEqual(first);
  expect((await studyRecord(store, study)).events).toHaveLength(1);
});

test('while another process holds the write lock, an answer waits and the server goes on serving', async () => {
  const { study, visitors, view } = await atFirstTrial();
  let reply;
  await holding(study, async () => {
    reply = visitors[0].answer(view, 1);
    await setTimeout(300);
    await visitors[0].clips(view.clips);
    expect(await Promise.race([reply, 'waiting'])).toBe('waiting');
  });
  expect((await reply).status).toBe(200);
});

test('serve, seal and status share one database', async () => {
  const { study, invites } = await sealStudy(store, smallStudy({ prompts: 60 }));
  const visitor = await Visitor.at(servers[0].url, invites[0].path);
  let running = true;
  const commands = Promise.all(
    [
      ['seal', smallStudy()],
      ['seal', smallStudy()],
      ['status', study],
    ].map((args) => json(args, place)),
  ).finally(() => (running = false));

  // Once the trials run out, repeats of the last answer go on taking the write lock.
  for (let view = await visitor.start(); running; await setTimeout(20)) {
    const reply = await visitor.answer(view, 1);
    expect(reply.status).toBe(200);
    const next = await reply.json();
    if (next.state === 'trial') view = next;
  }
  for (const result of await commands) await finish(store, result.study);
  expect(await leftovers(store)).toEqual([]);
});

test('commands that all find the data folder empty make one store and one secret', async () => {
  const empty = await newPlace();
  const file = smallStudy();
  const sealed = await Promise.all([1, 2, 3].map(() => json(['seal', file], empty)));
  await inStore(empty, async (opened) => {
    for (const { study } of sealed) await finish(opened, study);
  });
});

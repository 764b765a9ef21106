import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { seededRandom } from '../../lib/stats/random.ts';
import { sealStudy } from '../../lib/study/seal.ts';
import { serve } from '../support/command.ts';
import { Visitor } from '../support/listener.ts';
import { smallStudy } from '../support/studies.ts';
import { aliasBomb, badValues, mangled, nested, pathsIn, pick, withValue } from './bad-input.ts';
import { finish, memoryCap, sealedPlace, stackTrace, timeCapMs, withEnv } from './support.ts';

const manifest = join(import.meta.dirname, '../../.next/app-path-routes-manifest.json');
// Next's own error pages are the only ones that begin with an underscore.
const routes = Object.values<string>(JSON.parse(readFileSync(manifest, 'utf8'))).filter(
  (route) => !route.startsWith('/_'),
);

const badSegments = ['%00', '%', '%ff', '%ED%A0%80', '..%2F..', '__proto__', '-1', '1e999', 'x'.repeat(5000)];
const queryNames = [
  'token',
  'page',
  'query',
  'path',
  'bytes',
  'prompts',
  'seeds',
  'listeners',
  'PROLIFIC_PID',
];
const notJson = ['', '{"a":', Buffer.of(0xff, 0xfe, 0), nested(8000), nested(1e6), Buffer.alloc(9e6, '[')];

let server, visitor, cookie, live, unsealed, view;
beforeAll(async () => {
  live = await sealedPlace(smallStudy({ settings: { panel: { size: 5 } } }), async (store) => {
    unsealed = (await sealStudy(store, smallStudy())).study;
    await finish(store, unsealed);
  });
  server = await serve(withEnv(live.place, { ...memoryCap, EARWITNESS_PASSWORD: 'right' }));
  visitor = await Visitor.at(server.url, server.consoleUrl);
  await visitor.request(live.invites[0].path);
  view = await visitor.start();
  cookie = [...visitor.cookies.values()].join('; ');
});
afterAll(() => server.stop());

const newDraft = async (kind) => (await (await visitor.call('/api/console/drafts', { kind })).json()).id;

/** A body that gets past each route's first checks, for its fields to be spoiled one at a time. */
const goodBodies = {
  '/api/answer': () => ({ trial: view.trial, choice: 1, listenedMs: [0, 0], note: '' }),
  '/api/consent': () => ({ agreed: true }),
  '/api/headphones': () => ({ answers: [1] }),
  '/api/join': () => ({ token: live.openLink.split('/').at(-1), PROLIFIC_PID: 'p1' }),
  '/api/console/session': () => ({ password: '' }),
  '/api/console/drafts': () => ({ kind: 'study' }),
  '/api/console/drafts/[id]': () => [
    { type: 'settings', settings: { title: 'Tones', blocks: [{ name: 'A' }], clips: 'clips.csv' } },
    { type: 'edit-clips', paths: ['a.wav'], prompt: 'P', seed: '', use: 'trial', text: '' },
  ],
  '/api/console/drafts/[id]/seal': () => ({ revision: '', heardBefore: false }),
  '/api/console/studies/[id]/amend': async () => ({
    scratch: await newDraft('scratch'),
    note: 'x',
    readings: '',
  }),
  '/api/console/studies/[id]/close': () => ({ reason: '', described: '' }),
  '/api/console/studies/[id]/links': () => ({ listener: '' }),
  '/api/console/studies/[id]/unseal': () => ({ withoutReadings: false }),
};

/** Sends one request, which must end in time and without a fault, and returns its status. */
async function send(method, path, { body, headers = { cookie } } = {}) {
  const sent = `${method} ${path.slice(0, 120)} ${JSON.stringify({ ...headers, cookie: undefined })} ${body?.slice(0, 200)}`;
  const signal = AbortSignal.timeout(timeCapMs);
  const response = await fetch(server.url + path, { method, body, headers, redirect: 'manual', signal });
  // A job's reply has begun, as a 200, before its work can fail.
  const failed = response.status >= 500 || /Something went wrong on the server/.test(await response.text());
  expect.soft(failed, `${response.status} for ${sent}`).toBe(false);
  return response.status;
}

async function goodPath(route) {
  const study = /report|trials|clips|export/.test(route) ? unsealed : live.study;
  const link = { api: view.clips[0], invite: live.invites[0].path, join: live.openLink }[route.split('/')[1]];
  return route
    .replace('[id]', route.includes('drafts/') ? await newDraft('study') : study)
    .replace('[token]', link?.split('/').at(-1))
    .replace(/\[\w+\]/g, '1');
}

async function methodsOf(route, path) {
  const { headers } = await fetch(server.url + path, { method: 'OPTIONS', redirect: 'manual' });
  const allowed = route.startsWith('/api/') ? headers.get('allow').split(', ') : ['GET', 'POST'];
  // DELETE goes last, since it takes away what the others work on.
  return ['GET', 'POST', 'PUT', 'PATCH', 'DELETE'].filter((method) => allowed.includes(method));
}

test('the build has every route that has a body here', () => {
  expect(routes).toEqual(expect.arrayContaining(Object.keys(goodBodies)));
});

test.each(routes)('%s takes bad paths, queries, cookies and bodies without a fault', async (route) => {
  const random = seededRandom(route);
  const path = await goodPath(route);
  const logged = server.output.stderr.length;

  for (const method of await methodsOf(route, path)) {
    const stranger = await send(method, path, { headers: {} });
    if (/^\/api\/console\/(?!session)/.test(route)) expect(stranger).toBe(401);
    for (const round of [1, 2]) {
      const spoiled = cookie.replace(/Fe26[^;]*/g, (seal) =>
        round === 1
          ? encodeURIComponent(mangled(seal, random).toWellFormed().slice(0, 900))
          : 'Fe26.2*1*%*!*!*x*!*!~2',
      );
      await send(method, path, { headers: { cookie: spoiled } });
    }

    for (const [i, part] of route.split('/').entries())
      for (const segment of part.startsWith('[') ? badSegments : [])
        await send(method, path.split('/').with(i, segment).join('/'));
    for (const value of ['%00', '1e999', pick(badSegments, random).slice(0, 1000)])
      await send(method, `${path}?${queryNames.map((name) => `${name}=${value}`).join('&')}`);

    if (method === 'GET' || method === 'DELETE') continue;
    const good = goodBodies[route];
    for (const body of good ? notJson : notJson.slice(0, 2)) {
      const status = await send(method, path, { body });
      if (good) expect(status).toBeOneOf([400, 413]);
    }
    for (const field of pathsIn(await good?.()))
      for (const value of badValues)
        await send(method, path, { body: withValue(await good(), field, value) });
  }
  expect(server.output.stderr.slice(logged, logged + 3000)).not.toMatch(stackTrace);
});

test("a draft's study file may hold anything, and the draft still opens", async () => {
  const id = await newDraft('study');
  for (const text of [aliasBomb, nested(100_000), 'title: &a [*a]', 'clips: "\\0"', 'blocks: [null]', '\0']) {
    await send('PATCH', `/api/console/drafts/${id}`, {
      body: JSON.stringify([{ type: 'study-file', text }]),
    });
    expect(await send('GET', `/console/drafts/${id}`)).toBe(200);
    await send('POST', `/api/console/drafts/${id}/check`);
    await send('GET', `/api/console/drafts/${id}/download`);
    expect(await send('GET', '/console')).toBe(200);
  }
});

test.each(['/listen', '/listen?mark=%00;&mark=1', '/console', '/api/trial'])(
  "%s takes bad values in Next's and a proxy's headers",
  async (path) => {
    const names = [
      'next-router-state-tree',
      'next-action',
      'next-url',
      'x-forwarded-proto',
      'x-forwarded-port',
      'range',
      'origin',
    ];
    for (const name of names)
      for (const value of ['%', '[]'])
        for (const method of ['GET', 'POST'])
          await send(method, path, { headers: { cookie, rsc: '1', [name]: value } });
    await send('POST', path, { body: '--', headers: { 'content-type': 'multipart/form-data; boundary=x' } });
  },
);

test('after all that, the server is still up', async () => {
  expect(await send('GET', '/api/health')).toBe(200);
});

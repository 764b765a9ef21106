import { once } from 'node:events';
import { readdirSync, truncateSync } from 'node:fs';
import { request } from 'node:http';
import { join, relative, sep } from 'node:path';
import { Visitor } from '../test/support/listener.ts';
import { smallStudy } from '../test/support/studies.ts';
import { dropFolders, filesIn, folders, inspect, newDraft, pickFolder } from './support/console.ts';
import { expect, test } from './support/fixtures.ts';
import { button } from './support/sit.ts';

const filesUnder = (dir: string) =>
  readdirSync(dir, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => relative(dir, join(entry.parentPath, entry.name)).replaceAll(sep, '/'))
    .sort();

/** Every address under a folder of app/, from its files, so that a new one cannot be forgotten. */
function addresses(folder: string, file: RegExp, study: string, draft: string): string[] {
  return filesUnder(join(import.meta.dirname, '../app', folder))
    .filter((path) => file.test(path))
    .map((path) =>
      `/${folder}/${path}`
        .replace(/\/[^/]+$/, '')
        .replace('drafts/[id]', `drafts/${draft}`)
        .replace('[id]', study)
        .replace(/\[\w+\]/g, '0'),
    );
}

const methods = ['GET', 'POST', 'PUT', 'PATCH', 'DELETE'];

test("neither a stranger nor a listener's session opens any page or route", async ({ page, app }) => {
  const { study, link } = await app.seal(smallStudy({ settings: { title: 'Hidden title' } }));
  const draft = await newDraft(page, app);
  const listener = await Visitor.at(app.url, link);
  expect(await listener.view()).toMatchObject({ state: 'ready' });
  const renamed = new Visitor(app.url);
  renamed.cookies.set('console', [...listener.cookies.values()][0].replace(/^[^=]+/, 'earwitness-console'));

  const routes = addresses('api/console', /route\.ts$/, study, draft).filter(
    (path) => !path.endsWith('/session'),
  );
  const pages = addresses('console', /page\.tsx$/, study, draft).filter((path) => !path.endsWith('/sign-in'));
  expect(routes.length).toBeGreaterThan(12);
  expect(pages.length).toBeGreaterThan(3);
  for (const visitor of [new Visitor(app.url), listener, renamed]) {
    for (const path of routes) {
      const replies = await Promise.all(
        methods.map((method) => visitor.request(path, undefined, { method })),
      );
      expect(
        [...new Set(replies.map(({ status }) => status).filter((status) => status !== 405))],
        path,
      ).toEqual([401]);
    }
    for (const path of pages) {
      const reply = await visitor.request(path);
      expect(reply.headers.get('location'), path).toBe('/console/sign-in');
      expect(await reply.text()).not.toContain('Hidden title');
    }
  }

  await button(page, 'Sign out').click();
  await expect(page.getByText('EARWITNESS_PASSWORD')).toBeVisible();
  await inspect(page, 'sign-in-by-link');
  expect((await listener.request('/api/console/session', { password: '' })).status).toBe(401);
});

test('every change checks its origin, and no page may be framed', async ({ app }) => {
  const { study } = await app.seal(smallStudy());
  const orchestrator = await Visitor.at(app.url, app.consoleUrl);
  const { id } = await (await orchestrator.call('/api/console/drafts', { kind: 'study' })).json();
  let refused = 0;
  for (const path of addresses('api/console', /route\.ts$/, study, id)) {
    for (const method of methods.slice(1)) {
      const { status } = await orchestrator.request(
        path,
        {},
        { method, headers: { origin: 'https://elsewhere.example' } },
      );
      expect([403, 405], `${method} ${path}`).toContain(status);
      refused += Number(status === 403);
    }
  }
  expect(refused).toBeGreaterThan(11);
  expect((await orchestrator.call('/console')).headers.get('content-security-policy')).toContain(
    "frame-ancestors 'none'",
  );
});

test('odd, oversized and cut-off uploads leave nothing behind, and say why', async ({ page, app }) => {
  const id = await newDraft(page, app);
  const dir = join(app.place.data, 'drafts', id);
  const before = filesUnder(app.place.data);
  const url = (path: string, bytes: number) =>
    `${app.url}/api/console/drafts/${id}/files?${new URLSearchParams({ path, bytes: `${bytes}` })}`;
  for (const [path, bytes, status, words] of [
    ['../x.wav', 5, 400, 'leads outside the draft'],
    ['base/..\\..\\x.wav', 5, 400, 'backslash'],
    ['big.wav', 1_000_000_001, 413, 'larger than 1 GB'],
    ['short.wav', 6, 400, 'did not arrive whole'],
    ['long.wav', 4, 400, 'did not arrive whole'],
  ] as const) {
    const reply = await page.request.put(url(path, bytes), { data: Buffer.from('sound') });
    expect([reply.status(), await reply.text()]).toEqual([status, expect.stringContaining(words)]);
  }

  const cookie = (await page.context().cookies()).map(({ name, value }) => `${name}=${value}`).join('; ');
  const cut = request(url('cut.wav', 2e6), { method: 'PUT', headers: { cookie, 'content-length': 2e6 } });
  cut.write(Buffer.alloc(1e6));
  await expect.poll(() => filesUnder(dir)).toEqual([expect.stringMatching(/^\.incoming\//)]);
  await once(cut.destroy(), 'error');
  await expect.poll(() => filesUnder(app.place.data)).toEqual(before);

  const own = filesIn({
    'βάση/Δοκιμή 試験 #1 %2e.wav': 1,
    'βάση/lost.wav': 2,
    'βάση/huge.wav': '',
    'βάση/.DS_Store': '',
  });
  truncateSync(join(own, 'βάση/huge.wav'), 1_000_000_001);
  await page.route(/lost\.wav/, (route) => route.abort());
  await pickFolder(page, join(own, 'βάση'));
  await expect(page.getByText('βάση/huge.wav is larger than 1 GB')).toBeVisible();
  await expect(page.getByText('βάση/lost.wav was cut off')).toBeVisible();
  await inspect(page, 'upload-failures');
  await page.unrouteAll();
  await button(page, 'Try again').click();
  await expect(page.getByText('1 file was not added')).toBeVisible();

  await pickFolder(page, join(filesIn({ 'βάση/lost.wav': 3 }), 'βάση'));
  await expect(page.getByText('already holds a different βάση/lost.wav')).toBeVisible();
  await button(page, 'Replace 1 file').click();
  await expect(button(page, 'Choose a folder')).toBeVisible();
  await expect(page.getByText('not added')).toBeHidden();
  await expect
    .poll(() => filesUnder(dir))
    .toEqual(['clips.csv', 'study.yaml', 'βάση/lost.wav', 'βάση/Δοκιμή 試験 #1 %2e.wav'].sort());
});

test('an uploaded study file cannot name a file on the server', async ({ page, app }) => {
  const outside = folders(['base', 'tuned'], 6);
  const id = await newDraft(page, app);
  const climbing = relative(join(app.place.data, 'drafts', id), outside);
  const study = {
    title: 'Reaching out',
    clips: { base: join(outside, 'base'), tuned: join(climbing, 'tuned') },
    preregistration: join(outside, 'clips.csv'),
    blocks: [{ name: 'A', role: 'gate', baseline: 'base', candidate: 'tuned' }],
  };
  const file = join(filesIn({ 'mine.json': JSON.stringify(study) }), 'mine.json');
  await dropFolders(page, file);
  await expect(page.getByText("leads outside the study's folder")).toHaveCount(3);

  const { revision, clips } = await (
    await page.request.patch(`/api/console/drafts/${id}`, { data: [] })
  ).json();
  expect(clips).toEqual([]);
  const reply = await page.request.post(`/api/console/drafts/${id}/seal`, { data: { revision } });
  expect(await reply.text()).toContain("leads outside the study's folder");

  const { study: sealed } = await app.seal(smallStudy());
  const scratch = await (
    await page.request.post('/api/console/drafts', { data: { kind: 'scratch' } })
  ).json();
  const data = { scratch: scratch.id, reserve: join(climbing, 'clips.csv') };
  const amended = await page.request.post(`/api/console/studies/${sealed}/amend`, { data });
  expect(await amended.text()).toContain("leads outside the study's folder");
});

test('a draft is sealed once however often that is asked, and only as it was reviewed', async ({
  page,
  app,
}) => {
  const id = await newDraft(page, app);
  const own = folders(['once', 'only'], 6);
  await dropFolders(page, join(own, 'once'), join(own, 'only'));
  const url = `/api/console/drafts/${id}`;
  const change = async (data: object[]) => (await (await page.request.patch(url, { data })).json()).revision;
  const seal = async (revision: string) =>
    (await page.request.post(`${url}/seal`, { data: { revision } })).text();

  const reviewed = await change([]);
  const changed = await change([{ type: 'settings', settings: { title: 'Sealed once' } }]);
  expect(await seal(reviewed)).toContain('has changed since you reviewed it');
  const replies = await Promise.all([1, 2, 3, 4].map(() => seal(changed)));
  expect(replies.filter((reply) => reply.includes('"result"'))).toHaveLength(1);
  expect(replies.filter((reply) => reply.includes('under Studies'))).toHaveLength(3);
  const { studies } = await (await page.request.get('/api/console/studies')).json();
  expect(studies.filter(({ title }) => title === 'Sealed once')).toHaveLength(1);
});

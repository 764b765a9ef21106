import type { Route } from '@playwright/test';
import { json, serve } from '../../test/support/command.ts';
import { storeAt } from '../../test/support/place.ts';
import { expect, expectAccessible, startApp, test } from '../support/fixtures.ts';
import { button } from '../support/sit.ts';
import { answer, enter, expectTrial, notice, setHidden, tinyStudy, viewOf } from './support.ts';

test('asks for each clip once, in order, and for the next pair only after the current one', async ({
  page,
  app,
}) => {
  await enter(page, app, tinyStudy());
  await page.goto('about:blank');
  const asked: string[] = [];
  let release = () => {};
  const held = new Promise<void>((resolve) => (release = resolve));
  await page.route('**/api/clip/*', async (route) => {
    if (asked.push(new URL(route.request().url()).pathname) === 2) await held;
    await route.continue();
  });
  await page.goto('/listen', { waitUntil: 'commit' });
  await page.waitForFunction(() => window.Howler?.ctx);
  await page.waitForTimeout(300);
  const { clips, next } = await viewOf(page);
  expect(asked).toEqual(clips);
  await expect(button(page, 'Play clip 1')).toBeDisabled();

  release();
  await answer(page);
  await expectTrial(page, 2);
  const all = [...clips, ...next!, ...(await viewOf(page)).next!];
  await expect.poll(() => asked).toEqual(all);
});

test('the HTML names every script that the room needs, so none waits for another', async ({ page, app }) => {
  await enter(page, app, tinyStudy());
  const scripts: string[] = [];
  page.on('request', (request) => request.resourceType() === 'script' && scripts.push(request.url()));
  const html = await (await page.reload())!.text();
  await expect(button(page, 'Play clip 1')).toBeEnabled();
  expect(scripts.join()).toContain('/app/listen/page');
  for (const url of scripts) expect(html).toContain(`<script src="${new URL(url).pathname}"`);
});

test('offers a reload while the database cannot be read, and then carries on', async ({ page }) => {
  const app = await startApp();
  const store = await storeAt(app.place);
  try {
    await enter(page, app, tinyStudy());
    await answer(page);
    await expectTrial(page, 2);
    await store.db.$executeRaw`ALTER TABLE "Trial" RENAME TO "Away"`;
    await page.reload();
    await expect(page.getByRole('heading', { name: 'Something went wrong' })).toBeVisible();
    await expectAccessible(page);
    await store.db.$executeRaw`ALTER TABLE "Away" RENAME TO "Trial"`;
    await button(page, 'Reload').click();
    await expectTrial(page, 2);
  } finally {
    await store.close();
    await app.stop();
  }
});

test('never plays a clip that failed or came cut short, says so, and tries again', async ({ page, app }) => {
  await enter(page, app, tinyStudy());
  const faults: ((route: Route) => Promise<void>)[] = [
    (route) => route.abort(),
    (route) => route.fulfill({ status: 503, json: { problems: [] } }),
    async (route) => route.fulfill({ body: (await (await route.fetch()).body()).subarray(0, -1000) }),
  ];
  const { clips } = await viewOf(page);
  for (const fault of faults) {
    await page.route(clips[1], fault);
    await page.reload();
    await expect(notice(page)).toContainText('did not load');
    for (const name of ['Play clip 1', 'Play clip 2', 'Choose clip 1'])
      await expect(button(page, name)).toBeDisabled();
    if (fault === faults[0]) await expectAccessible(page);
    await page.unrouteAll({ behavior: 'wait' });
    await expect(button(page, 'Play clip 2')).toBeEnabled();
    await expect(notice(page)).toBeHidden();
  }
});

test('keeps an answer that was not saved, and stores it once though its reply is lost', async ({
  page,
  app,
}) => {
  await enter(page, app, tinyStudy());
  const full = { problems: [{ cause: 'The disk is full.' }] };
  await page.route('**/api/answer', (route) => route.fulfill({ status: 503, json: full }));
  await answer(page, 2);
  await expect(notice(page)).toContainText('Not saved yet. The disk is full.');
  await expectTrial(page, 1);
  await expect(button(page, 'Choose clip 2')).toHaveAttribute('aria-pressed', 'true');
  await expect(button(page, 'Choose clip 1')).toBeDisabled();
  await expectAccessible(page);

  await page.route('**/api/answer', (route) => route.fetch().then(() => route.abort()));
  await expect(notice(page)).toContainText('cannot be reached');
  await page.unrouteAll({ behavior: 'wait' });
  await expectTrial(page, 2);
  await expect(notice(page)).toBeHidden();
  expect((await viewOf(page)).position).toBe(2);
});

test('sends an answer again, without a word, when the server finds it early', async ({ page, app }) => {
  await enter(page, app, tinyStudy());
  const early = { status: 425, json: { problems: [{ cause: 'Too early.' }] } };
  const notices: number[] = [];
  await page.route('**/api/answer', async (route) =>
    notices.push(await notice(page).count()) < 3 ? route.fulfill(early) : route.continue(),
  );
  await answer(page);
  await expectTrial(page, 2);
  expect(notices).toEqual([0, 0, 0]);
});

test('rides out a server that is killed and restarted', async ({ page }) => {
  const app = await startApp();
  await enter(page, app, tinyStudy()).finally(() => app.stop('SIGKILL'));
  await answer(page);
  await expect(notice(page)).toContainText('Not saved yet');
  const again = await serve(app.place, new URL(app.url).port);
  try {
    await expectTrial(page, 2);
    await expect(button(page, 'Play clip 1')).toBeEnabled();
  } finally {
    await again.stop();
  }
});

test('resumes at the same trial after a reload, and in another browser', async ({ page, app, browser }) => {
  const { link } = await enter(page, app, tinyStudy());
  await answer(page);
  await expectTrial(page, 2);
  await page.reload();
  await answer(page);
  await expectTrial(page, 3);
  await page.close();

  const other = await browser.newPage();
  await other.goto(link);
  await expectTrial(other, 3);
  await button(other, 'Play clip 1').click();
  await other.waitForFunction(() => Howler.ctx.currentTime > 0.1);
  await other.close();
});

test('a second tab can neither change an answer nor stay behind', async ({ page, app, context }) => {
  const { link } = await enter(page, app, tinyStudy());
  const second = await context.newPage();
  await second.goto(link);
  await button(second, 'Choose clip 2').click();
  await answer(page, 1);
  await expectTrial(page, 2);

  await button(second, 'Confirm').click();
  await expect(notice(second)).toContainText('already has another answer');
  await answer(second);
  await expectTrial(second, 3);
  await setHidden(page, false);
  await expectTrial(page, 3);
});

test('says so when the study is closed under the listener, or the invitation is gone', async ({
  page,
  app,
  context,
}) => {
  await enter(page, app, tinyStudy());
  await context.clearCookies();
  await answer(page);
  await expect(page.getByRole('heading', { name: 'Open your invitation' })).toBeVisible();
  await expect(notice(page)).toContainText('That was not saved');

  const { study } = await enter(page, app, tinyStudy());
  await json(['close', study, '--reason', 'Out of time'], app.place);
  await answer(page);
  await expect(page.getByRole('heading', { name: 'This study has ended' })).toBeVisible();
  await expect(notice(page)).toContainText('closed before the answer arrived');
  await expectAccessible(page);
});

test('asks before leaving while an answer is not saved, and only then', async ({ page, app }) => {
  await enter(page, app, tinyStudy());
  const asked: string[] = [];
  page.on('dialog', (dialog) => void dialog.dismiss().then(() => asked.push(dialog.type())));
  await page.route('**/api/answer', (route) => route.abort());
  await answer(page);
  await expect(notice(page)).toContainText('Not saved yet');
  await page.evaluate(() => void setTimeout(() => location.reload()));
  await expect.poll(() => asked).toEqual(['beforeunload']);

  await page.unrouteAll({ behavior: 'wait' });
  await expectTrial(page, 2);
  await page.reload();
  expect(asked).toHaveLength(1);
});

import type { Page } from '@playwright/test';
import { Visitor } from '../../test/support/listener.ts';
import { smallStudy } from '../../test/support/studies.ts';
import { expect, test } from '../support/fixtures.ts';
import { button } from '../support/sit.ts';
import { answer, enter, expectTrial, notice, setHidden, startSitting, tinyStudy, viewOf } from './support.ts';

async function comeBackTo(page: Page) {
  const caughtUp = page.waitForResponse('**/api/trial');
  await setHidden(page, false);
  return (await caughtUp).json();
}

test('an answer goes to its own study after another was opened in a second tab', async ({
  page,
  app,
  context,
}) => {
  await enter(page, app, tinyStudy());
  const { trial, next } = await viewOf(page);
  await button(page, 'Choose clip 2').click();
  const second = await context.newPage();
  await enter(second, app, tinyStudy({ prompts: 4 }));

  expect(await comeBackTo(page)).toMatchObject({ trial });
  const headers = { 'Earwitness-Mark': new URL(page.url()).searchParams.get('mark')! };
  expect((await page.request.get(next![0], { headers })).status()).toBe(200);
  await button(page, 'Confirm').click();
  await expect(page.getByText('Trial 2 of 3')).toBeVisible();
  await expect(notice(page)).toBeHidden();
  await page.reload();
  await expect(page.getByText('Trial 2 of 3')).toBeVisible();

  await answer(second);
  await expect(second.getByText('Trial 2 of 4')).toBeVisible();
  await page.reload();
  await expect(page.getByText('Trial 2 of 3')).toBeVisible();
  await answer(page);
  await expectTrial(page, 3);
  await answer(page);
  await expect(page.getByText('Thank you for listening')).toBeVisible();
  await answer(second);
  await expectTrial(second, 3);
  expect(await comeBackTo(page)).toMatchObject({ state: 'done' });
});

test('consent and the start of a sitting go to the study on the screen', async ({ page, app, context }) => {
  const panel = () =>
    app.seal(smallStudy({ prompts: 5, settings: { panel: { size: 5, consent: 'Agree?' } } }));
  const [own, other] = [await panel(), await panel()];
  await page.goto(own.link);
  await (await context.newPage()).goto(other.link);
  await button(page, 'I agree').click();
  await startSitting(page);

  const viewAt = async (link: string) => (await Visitor.at(app.url, link)).view();
  expect(await viewAt(own.link)).toMatchObject({ state: 'trial' });
  expect(await viewAt(other.link)).toMatchObject({ state: 'ready', consent: 'Agree?' });
});

test('invitations opened at the same moment each lead to their own study', async ({ app, context }) => {
  const sizes = [2, 3, 4];
  const sealed = await Promise.all(sizes.map((prompts) => app.seal(tinyStudy({ prompts }))));
  const tabs = await Promise.all(sizes.map(() => context.newPage()));
  // Each reply is made before the browser has seen any other.
  const rooms = await Promise.all(
    sealed.map(async ({ link }) => (await context.request.get(link, { maxRedirects: 0 })).headers().location),
  );
  for (const [i, tab] of tabs.entries()) {
    await tab.goto(rooms[i]);
    await startSitting(tab);
    await expect(tab.getByText(`Trial 1 of ${sizes[i]}`)).toBeVisible();
  }
});

test('the room with no mark is that of the last invitation, and then stays with it', async ({
  page,
  app,
  context,
}) => {
  await enter(page, app, tinyStudy({ prompts: 2 }));
  await enter(page, app, tinyStudy());
  await page.goto('/listen');
  await expect(button(page, 'Play clip 1')).toBeEnabled();
  await enter(await context.newPage(), app, tinyStudy({ prompts: 4 }));
  await answer(page);
  await expect(page.getByText('Trial 2 of 3')).toBeVisible();
  await page.reload();
  await expect(page.getByText('Trial 2 of 3')).toBeVisible();
});

test('a browser keeps the last ten invitations, dropping first the cookies of other stores', async ({
  page,
  app,
  context,
}) => {
  const listeners = Array.from({ length: 11 }, (_, i) => `listener-${i}`);
  const { invites } = await app.seal(tinyStudy({ settings: { listeners } }));
  await context.addCookies([
    { name: `earwitness-listener-${'0'.repeat(32)}`, value: 'foreign', url: app.url },
  ]);
  const rooms: string[] = [];
  for (const { path } of invites) rooms.push((await context.request.get(path)).url());
  expect((await context.cookies()).map(({ name }) => name.slice(-32)).sort()).toEqual(
    rooms
      .slice(1)
      .map((url) => url.slice(-32))
      .sort(),
  );
  await page.goto(rooms[0]);
  await expect(page.getByRole('heading', { name: 'Open your invitation' })).toBeVisible();
});

test('an open link leads back to the seat that it gave, whatever invitations were opened since', async ({
  page,
  app,
  context,
}) => {
  const { openLink, invites } = await app.seal(smallStudy({ prompts: 5, settings: { panel: { size: 12 } } }));
  await page.goto(openLink!);
  await button(page, 'Take part').click();
  await startSitting(page);
  await answer(page);
  await expectTrial(page, 2);
  const room = page.url();

  for (const { path } of invites.slice(0, 11)) await context.request.get(path);
  await page.goto(openLink!);
  await button(page, 'Carry on').click();
  await expectTrial(page, 2);
  expect(page.url()).toBe(room);
});

import { join } from 'node:path';
import { serve } from '../test/support/command.ts';
import { toneWav } from '../test/support/studies.ts';
import { dropFolders, figure, filesIn, folders, inspect, newDraft } from './support/console.ts';
import { expect, startApp, test } from './support/fixtures.ts';
import { button } from './support/sit.ts';

async function begin(page, app, conditions: string[], more = {}) {
  const own = filesIn(more, folders(conditions, 8));
  await newDraft(page, app);
  await dropFolders(page, ...conditions.map((name) => join(own, name)));
}
const template = (page, name: string) =>
  page.getByRole('group', { name: 'Template' }).getByRole('button', { name }).click();

test('a control is asked for, never guessed, and the review says what it assumes', async ({ page, app }) => {
  await begin(page, app, ['base', 'lora_1.0', 'lora_0.5']);
  await button(page, 'Design').click();
  await template(page, 'Full design');
  const question = page.getByRole('radiogroup', { name: 'Which condition should make no difference?' });
  await expect(question.getByRole('radio', { checked: false })).toHaveCount(2);
  await button(page, 'Review').click();
  await expect(page.getByRole('main').getByRole('alert')).toContainText('The control has no condition yet.');
  await button(page, 'Design').click();
  await inspect(page, 'design-control');
  await question.getByLabel('lora_1.0').check();
  await button(page, 'Review').click();
  await expect(page.getByRole('list', { name: 'Blocks' }).getByRole('listitem')).toHaveText([
    /assumes that lora_1.0 makes no difference against base/,
    /lora_0.5 against base.*gate/,
  ]);
  // P(X >= 7) for Binomial(8, 0.7) is 0.255.
  await expect(figure(page, 'Power')).toContainText('26%');
  await expect(page.getByRole('note')).toContainText(/has low power.*would reach 80% power/);
  await expect(page.getByRole('main')).not.toContainText('0.255');
});

test('ABX and ranking leave a panel behind, and can be given one', async ({ page, app }) => {
  await begin(page, app, ['base', 'one', 'two']);
  await button(page, 'Design').click();
  for (const name of ['ABX', 'Ranking']) {
    await template(page, 'Panel');
    await expect(page.getByLabel('Seats')).toHaveValue('20');
    await template(page, name);
    await expect(page.getByRole('radio', { name: 'Named listeners' })).toBeChecked();
    await page.getByRole('radio', { name: 'A panel' }).check();
    await expect(page.getByText('This study is for a panel.')).toBeVisible();
    await expect(page.getByRole('button', { pressed: true })).toContainText(name);
  }
});

test('pairing and audio problems come together, by clip, and can be fixed on a phone', async ({
  page,
  app,
}) => {
  await begin(page, app, ['base', 'adapter'], {
    'adapter/P03_seed1.wav': toneWav(0, 0).fill(0, 44),
    'adapter/P20_seed1.wav': 90,
    'base/P21_seed1.wav': 91,
  });
  await expect(page.getByRole('row', { name: /P20/ })).toContainText('needs a partner');
  await expect(page.getByRole('row', { name: /P21/ })).toContainText('unpaired, left out');
  await page.setViewportSize({ width: 375, height: 2000 });
  for (const name of ['Edit P20, seed 1', 'Drop P20, seed 1'])
    await expect(button(page, name)).toBeInViewport({ ratio: 0.99 });
  await inspect(page, 'pairs-unpaired');
  await button(page, 'Review').click();
  const problems = page.getByRole('main').getByRole('alert');
  await expect(problems.getByRole('listitem')).toHaveText([
    /^adapter.P20_seed1.wav has no partner.*Add it, or drop the pair.*Drop pair/,
    /^adapter.P03_seed1.wav is silent.*Replace file/,
  ]);
  await expect(problems).not.toContainText(/clips\.csv|"dropped"/);
});

test('an edit made while the server is down outlasts a reload, and so does the step', async ({ page }) => {
  const app = await startApp();
  let server = app as Pick<typeof app, 'stop'>;
  page.on('dialog', (dialog) => dialog.accept());
  try {
    await begin(page, app, ['base', 'adapter']);
    await button(page, 'Design').click();
    await app.stop('SIGKILL');
    await button(page, 'Review').click();
    await expect(page.getByText('The clips are checked as soon as it does.')).toBeVisible();
    await button(page, 'Design').click();
    await page.getByLabel('Names').fill('Ada');
    await button(page, 'Review').click();
    await expect(page.getByText('Draft, not saved')).toBeVisible();
    await expect(page.getByRole('main')).not.toContainText(/saving…|Measuring/);

    const address = page.url();
    await page.reload().catch(() => {});
    server = await serve(app.place, new URL(app.url).port);
    // The browser's error page reloads by itself too, which can cut this short.
    await expect(() => page.goto(address)).toPass();
    await expect(figure(page, 'Listening time')).toContainText('for Ada');
    await expect(page.getByText('Draft, saved')).toBeVisible();
  } finally {
    await server.stop();
  }
});

test('small files share requests, and one that is refused keeps none of the others out', async ({
  page,
  app,
}) => {
  await newDraft(page, app);
  await dropFolders(page, join(filesIn({ 'base/P100.wav': 1 }), 'base'));
  const many = Array.from({ length: 200 }, (_, i) => [`base/P${i}.wav`, Buffer.alloc(60_000, i)]);
  const own = filesIn(Object.fromEntries(many));
  let requests = 0;
  page.on('request', (request) => (requests += Number(request.method() === 'PUT')));
  await dropFolders(page, join(own, 'base'));
  await expect(page.getByText('1 file was not added')).toBeVisible();
  await expect(page.getByText('already holds a different base/P100.wav')).toBeVisible();
  await expect(page.getByText('base has 200 clips')).toBeVisible();
  expect(requests).toBeLessThan(100);
});

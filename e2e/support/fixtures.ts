import { basename, join } from 'node:path';
import { AxeBuilder } from '@axe-core/playwright';
import { test as base, expect, type Page } from '@playwright/test';
import { json, serve, type Place, type Server } from '../../test/support/command.ts';
import { newPlace } from '../../test/support/place.ts';

export interface App extends Server {
  place: Place;
  /** Seals a study file into this server's store. `link` is the first listener's full invitation. */
  seal(file: string): Promise<{
    study: string;
    fingerprint: string;
    invites: { listener: string; path: string }[];
    openLink?: string;
    link: string;
  }>;
}

export async function startApp(env: Record<string, string> = {}): Promise<App> {
  const fresh = await newPlace();
  const place = { ...fresh, env: { ...fresh.env, ...env } };
  const server = await serve(place);
  const seal: App['seal'] = async (file) => {
    const sealed = await json(['seal', file], place);
    return { ...sealed, link: server.url + sealed.invites[0].path };
  };
  return { ...server, place, seal };
}

/** `app` is one production server that a worker's tests share. A test that needs its own calls `startApp`. */
export const test = base.extend<object, { app: App }>({
  app: [
    // eslint-disable-next-line no-empty-pattern
    async ({}, use) => {
      const app = await startApp();
      await use(app);
      await app.stop();
    },
    { scope: 'worker' },
  ],
  baseURL: ({ app }, use) => use(app.url),
});

/** Runs axe on the page as it stands, in both themes. */
export async function expectAccessible(page: Page): Promise<void> {
  for (const colorScheme of ['dark', 'light'] as const) {
    await page.emulateMedia({ colorScheme });
    await page.evaluate(() =>
      document.getAnimations().forEach((each) => each instanceof CSSTransition && each.finish()),
    );
    const { violations } = await new AxeBuilder({ page }).analyze();
    expect(
      violations.map(({ id, nodes }) => `${colorScheme}: ${id} at ${nodes.map((node) => node.target)}`),
    ).toEqual([]);
  }
  if (process.env.SCREENSHOTS) await photograph(page, process.env.SCREENSHOTS);
}

let photographed = 0;

/** For a person to look at: the screen in both themes, on a desktop and a phone. */
async function photograph(page: Page, folder: string): Promise<void> {
  const name = `${basename(test.info().file, '.spec.ts')}-${test.info().line}-${++photographed}`;
  const before = page.viewportSize()!;
  for (const [device, width, height] of [
    ['desktop', 1280, 800],
    ['phone', 360, 740],
  ] as const) {
    await page.setViewportSize({ width, height });
    for (const colorScheme of ['dark', 'light'] as const) {
      await page.emulateMedia({ colorScheme });
      const path = join(folder, `${name}-${device}-${colorScheme}.png`);
      await page.screenshot({ path, fullPage: true, animations: 'disabled' });
    }
  }
  await page.setViewportSize(before);
}

export { expect };

import { setTimeout as sleep } from 'node:timers/promises';
import { Visitor } from '../test/support/listener.ts';
import type { Tab } from './room-tab.ts';

/**
 * `playable(n)` resolves to the page's clock once trial n's buttons are enabled; `press` clicks one by its text.
 * A page without buttons calls `arrived` itself.
 */
const watchRoom = `
  const button = (name) => [...document.querySelectorAll('button:enabled')].find((b) => b.textContent === name);
  window.press = (name) => button(name).click();
  window.playable = (position) => new Promise((resolve) => {
    const observer = new MutationObserver(() => {
      if (!button('Play clip 1') || !button('Play clip 2')) return;
      if (position && !document.querySelector('header').textContent.includes('Trial ' + position + ' ')) return;
      observer.disconnect();
      resolve(performance.now());
    });
    observer.observe(document, { subtree: true, childList: true, attributes: true });
  });
  window.firstPlayable = new Promise((resolve) => (window.arrived = resolve));
  playable().then(arrived);
  performance.setResourceTimingBufferSize(1000);
`;

export async function open(tab: Tab, url: string): Promise<void> {
  await tab.send('Page.enable', {});
  await tab.send('Page.addScriptToEvaluateOnNewDocument', { source: watchRoom });
  await tab.send('Page.navigate', { url });
}

/** Opens the room in a browser that holds the invitation, but has loaded nothing yet. */
export async function openRoom(tab: Tab, invitation: string): Promise<void> {
  const visitor = new Visitor(invitation);
  const url = new URL((await visitor.request(invitation)).headers.get('location')!, invitation).href;
  for (const cookie of visitor.cookies.values()) {
    const [name, value] = cookie.split('=');
    await tab.send('Network.setCookie', { url, name, value, path: '/' });
  }
  await open(tab, url);
}

/** From the start of navigation until both clips can be played. */
export function coldLoadMs(tab: Tab): Promise<number> {
  return tab.evaluate('firstPlayable');
}

/** From a press until the trial at `position` can be played, and the frame that shows it has been drawn. */
export function pressToPlayableMs(tab: Tab, name: string, position: number): Promise<number> {
  return tab.evaluate(`(async () => {
    const [start, ready] = [performance.now(), playable(${position})];
    press(${JSON.stringify(name)});
    await ready;
    await new Promise((drawn) => requestAnimationFrame(() => setTimeout(drawn)));
    return performance.now() - start;
  })()`);
}

/** Waits until the page has fetched this many clips, as it would have long before a listener answered. */
export async function clipsFetched(tab: Tab, count: number): Promise<void> {
  const fetched = `performance.getEntriesByType('resource').filter(({ name }) => name.includes('/api/clip/')).length`;
  while ((await tab.evaluate<number>(fetched)) < count) await sleep(50);
  await sleep(200);
}

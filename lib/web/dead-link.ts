import 'server-only';
import { uncached } from './route.ts';

/** A route cannot use the app's style sheet, so these few rules follow the listener's screens. */
const style = `
  :root { color-scheme: light dark }
  body { margin: 0; min-height: 100dvh; display: grid; align-items: center; font: 1rem/1.625 Inter, system-ui, sans-serif }
  main { box-sizing: border-box; width: 100%; max-width: 36rem; margin: auto; padding: 2.5rem 1.25rem }
  h1 { font-size: 1.5rem; font-weight: 600; letter-spacing: -0.025em }
  small { font-size: 0.875rem; font-weight: 500; opacity: 0.75 }`;

/** For a link that a person opened: a page that says why it leads nowhere. `message` is the app's own text. */
export function deadLink(message: string): Response {
  const page = `<!doctype html><html lang="en"><meta name="viewport" content="width=device-width">
<title>Earwitness</title><link rel="icon" href="/icon.svg"><style>${style}</style>
<main><small>Earwitness</small><h1>This link does not work</h1><p>${message}</p></main></html>`;
  return new Response(page, {
    status: 404,
    headers: { ...uncached, 'Content-Type': 'text/html; charset=utf-8' },
  });
}

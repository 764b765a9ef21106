import { once } from 'node:events';
import { createReadStream, statSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { median, repeat } from './harness.ts';
import type { Tab } from './room-tab.ts';

const html = `<!doctype html><script>
  let context;
  async function loadPair() {
    const files = ['/0', '/1'].map(async (url) => (await fetch(url)).arrayBuffer());
    context ??= new AudioContext({ sampleRate: 48000 });
    await Promise.all(files.map(async (file) => context.decodeAudioData(await file)));
    return performance.now();
  }
  loadPair().then(arrived);
</script>`;

/** The baseline: a page that only fetches and decodes a pair, from a server that only sends files. Returns its URL. */
export async function serveBarePage(pair: string[]): Promise<string> {
  const server = createServer(({ url }, response) => {
    const file = pair[['/0', '/1'].indexOf(url!)];
    if (!file) return response.setHeader('Content-Type', 'text/html').end(html);
    response.writeHead(200, { 'Content-Length': statSync(file).size, 'Cache-Control': 'no-store' });
    createReadStream(file, { highWaterMark: 2 ** 20 }).pipe(response);
  })
    .listen(0, '127.0.0.1')
    .unref();
  await once(server, 'listening');
  return `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
}

/** What the bare page, already warm, takes for another pair. */
export async function warmPairMs(tab: Tab): Promise<number> {
  const another = '(async (start) => (await loadPair()) - start)(performance.now())';
  return median(await repeat(3, () => tab.evaluate<number>(another)));
}

import { once } from 'node:events';
import { createServer, type IncomingMessage } from 'node:http';
import type { AddressInfo } from 'node:net';
import { networkInterfaces } from 'node:os';
import { packageRoot } from '../lib/install.ts';
import { Refusal } from '../lib/refusal.ts';
import { discardUnreadBody, refuseBadPath, reuseSentPieces } from './requests.ts';

export interface Address {
  port: string;
  host: string;
}

/** The address to put in links. A server on every interface is meant for other devices, so they get one they can reach. */
function originOf(host: string, port: number): string {
  if (process.env.EARWITNESS_URL) return new URL(process.env.EARWITNESS_URL).origin;
  const lan = Object.values(networkInterfaces())
    .flat()
    .find((each) => each?.family === 'IPv4' && !each.internal);
  const name = ['0.0.0.0', '::'].includes(host) ? (lan?.address ?? '127.0.0.1') : host;
  return `http://${name.includes(':') ? `[${name}]` : name}:${port}`;
}

function checkAddress({ port }: Address): void {
  if (!/^\d{1,5}$/.test(port) || Number(port) > 65_535) {
    throw new Refusal('invalid', {
      where: '--port',
      cause: `"${port}" is not a port.`,
      fix: 'Give a number up to 65535, or 0 for any free one.',
    });
  }
  const url = process.env.EARWITNESS_URL;
  if (url && !(URL.canParse(url) && /^https?:\/\/[^/]+\/?$/.test(url))) {
    throw new Refusal('invalid', {
      where: 'EARWITNESS_URL',
      cause: `"${url}" is not a site's address.`,
      fix: 'Write it as https://listen.example.org, with no path.',
    });
  }
}

/** For a browser on this machine, compressing a page's scripts takes longer than sending them. A proxy's visitors are remote. */
function skipLocalCompression({ socket, headers }: IncomingMessage): void {
  const proxied = headers['x-forwarded-for'] ?? headers['x-forwarded-proto'] ?? headers.forwarded;
  if (socket.remoteAddress === socket.localAddress && !proxied) delete headers['accept-encoding'];
}

/** Takes the port, runs `prepare`, and then serves the production build. Returns the address for links. */
export async function startServer(address: Address, prepare: () => Promise<void>): Promise<string> {
  checkAddress(address);
  const { host } = address;
  // Longer than a proxy's or a browser's, so that neither sends on a connection that is being closed.
  const server = createServer({ keepAliveTimeout: 125_000, requestTimeout: 3600_000 });
  await once(server.listen(Number(address.port), host), 'listening').catch(
    ({ code }: NodeJS.ErrnoException) => {
      throw new Refusal(
        'unavailable',
        code === 'EADDRINUSE'
          ? {
              cause: `Port ${address.port} is in use.`,
              fix: 'Stop what uses it, or choose another with --port.',
            }
          : {
              cause: `This machine cannot serve on ${host}, port ${address.port} (${code}).`,
              fix: 'Check --host and --port.',
            },
      );
    },
  );
  const { port } = server.address() as AddressInfo;

  const ready = (async () => {
    await prepare();
    Object.assign(process.env, {
      NODE_ENV: 'production',
      NEXT_TELEMETRY_DISABLED: '1',
      EARWITNESS_PACKAGE_ROOT: packageRoot,
    });
    const app = (await import('next')).default({ dev: false, dir: packageRoot, port });
    // Next announces its configuration even when told to be quiet, and standard output may be a JSON document.
    const { log } = console;
    console.log = () => {};
    await app.prepare().finally(() => (console.log = log));
    return app.getRequestHandler();
  })();
  server.on(
    'request',
    (request, response) =>
      void ready.then(
        (handle) => (refuseBadPath(request, response) ? undefined : handle(request, response)),
        () => response.destroy(),
      ),
  );
  server.prependListener('request', skipLocalCompression);
  server.on('request', discardUnreadBody).on('request', reuseSentPieces);
  await ready.catch((error: unknown) => {
    server.close();
    throw error;
  });
  return originOf(host, port);
}

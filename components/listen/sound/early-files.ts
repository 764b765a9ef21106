import { download } from './download.ts';

declare global {
  /** The downloads that the room's HTML began before its script arrived. */
  var earlyFiles: Map<string, ReturnType<typeof download>> | undefined;
}

/** Fetches a trial's clips while the browser would otherwise wait for scripts. */
export function earlyFilesScript(urls: string[], headers: Record<string, string>): string {
  const fetchOne = `(${download})(url, undefined, ${JSON.stringify(headers)})`;
  return `self.earlyFiles = new Map(${JSON.stringify(urls)}.map((url) => [url, ${fetchOne}]))`;
}

/** Each is handed over once, so that a failed load is really tried again. */
export function takeEarlyFile(url: string): ReturnType<typeof download> | undefined {
  const file = self.earlyFiles?.get(url);
  self.earlyFiles?.delete(url);
  return file;
}

import { markHeader, roomPath } from '@/lib/protocol/view.ts';

let tabMark: string | undefined;

/** Ties this tab, through any reload, to one of the browser's invitations. */
export function markTab(mark: string | undefined): void {
  tabMark = mark;
  if (mark && !location.search.includes(mark)) history.replaceState(history.state, '', roomPath(mark));
}

export function markHeaders(mark: string | undefined = tabMark): Record<string, string> {
  return mark ? { [markHeader]: mark } : {};
}

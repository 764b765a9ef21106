import { useCallback, useEffect, useRef, useState } from 'react';
import { useLeaveWarning } from '@/components/ui/use-leave-warning.ts';
import type { ListenerView } from '@/lib/protocol/view.ts';
import { backOff } from './back-off.ts';
import { request } from './request.ts';

export interface Session {
  /** Null without a valid invitation. It only ever comes from the server. */
  view: ListenerView | null;
  sending: boolean;
  /** Whether the last request was turned down, and still waits on the screen. */
  refused?: boolean;
  /** What went wrong, in words for the listener. */
  notice?: string;
  /** Posts until the server has either stored the request or refused it for good. */
  send(path: string, body: object): void;
  refresh(): void;
}

const uninvited = {
  view: null,
  notice: 'That was not saved, because this browser no longer holds a valid invitation.',
};

const tooEarly = 425;
const passes = (status: number): boolean => [0, 408, tooEarly, 429].includes(status) || status >= 500;
const movedOn = (status: number): boolean => status === 404 || status === 409;

export function useSession(first: ListenerView | null): Session {
  const [state, setState] = useState<Omit<Session, 'send' | 'refresh'>>({ view: first, sending: false });
  /** The newest request. The reply to an older one could lead back to an answered trial. */
  const newest = useRef<{ sending: boolean }>({ sending: false });

  const refresh = useCallback(async () => {
    if (newest.current.sending) return;
    const mine = (newest.current = { sending: false });
    const reply = await request<ListenerView>('/api/trial');
    if (newest.current !== mine) return;
    if (reply.ok) setState((old) => ({ ...old, view: reply.body }));
    else if (reply.status === 401) setState({ view: null, sending: false });
  }, []);

  const send = useCallback(async (path: string, body: object) => {
    if (newest.current.sending) return;
    newest.current = { sending: true };
    setState(({ view }) => ({ view, sending: true }));
    const outcome = await deliver(path, body, (notice) => setState((old) => ({ ...old, notice })));
    newest.current = { sending: false };
    setState(({ view }) => ({ view, sending: false, ...outcome }));
  }, []);

  // Another tab or device may have gone ahead while this one was out of sight.
  useEffect(() => {
    const catchUp = (): void => void (document.hidden || refresh());
    document.addEventListener('visibilitychange', catchUp);
    return () => document.removeEventListener('visibilitychange', catchUp);
  }, [refresh]);

  useLeaveWarning(state.sending || !!state.refused);

  return { ...state, send, refresh };
}

async function deliver(
  path: string,
  body: object,
  say: (notice: string) => void,
): Promise<Partial<Pick<Session, 'view' | 'notice' | 'refused'>>> {
  for (let attempt = 0; ; attempt++) {
    const reply = await request<ListenerView>(path, body);
    if (reply.ok) return { view: reply.body };
    if (reply.status === 401) return uninvited;
    if (movedOn(reply.status)) {
      const current = await request<ListenerView>('/api/trial');
      if (current.ok) return { view: current.body, notice: reply.message };
      if (current.status === 401) return uninvited;
    } else if (!passes(reply.status)) {
      return { notice: reply.message, refused: true };
    } else if (reply.status !== tooEarly) {
      say(`Not saved yet. ${reply.message} Keep this page open: it is trying again.`);
    }
    await backOff(reply.status === tooEarly ? 0 : attempt);
  }
}

'use client';

import { type ReactNode, useState } from 'react';
import { Button } from '@/components/ui/button.tsx';
import { Notice } from './notice.tsx';
import { request } from './request.ts';
import { useHydrated } from './use-hydrated.ts';

/** Only this click takes a seat, so that link previews cost nothing. */
export function JoinButton({ body, children }: { body: object; children: string }): ReactNode {
  const hydrated = useHydrated();
  const [state, setState] = useState<{ sending?: boolean; notice?: string }>({});
  const join = async (): Promise<void> => {
    setState({ sending: true });
    const reply = await request<{ path: string }>('/api/join', body);
    if (reply.ok) location.replace(reply.body.path);
    else setState({ notice: reply.message });
  };
  return (
    <>
      <Button
        tone="primary"
        disabled={!hydrated || state.sending}
        className="h-12 sm:self-start sm:px-8"
        onClick={join}
      >
        {children}
      </Button>
      <Notice>{state.notice}</Notice>
    </>
  );
}

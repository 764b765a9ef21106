import type { Metadata } from 'next';
import type { ReactNode } from 'react';
import { HeadStart } from '@/components/listen/head-start.tsx';
import { ListeningRoom } from '@/components/listen/listening-room.tsx';
import { currentView } from '@/lib/web/listener.ts';

export const metadata: Metadata = { title: 'Listening room · Earwitness' };
export const dynamic = 'force-dynamic';

/** It awaits nothing itself. If it did, the HTML would not name the room's scripts, and they would load a round trip later. */
export default function ListenPage(): ReactNode {
  const first = currentView();
  return (
    <>
      <HeadStart first={first} />
      <ListeningRoom first={first} />
    </>
  );
}

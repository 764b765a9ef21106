import type { Metadata } from 'next';
import type { ReactNode } from 'react';
import { HeadStart } from '@/components/listen/head-start.tsx';
import { ListeningRoom } from '@/components/listen/listening-room.tsx';
import { arrive } from '@/lib/web/listener.ts';

export const metadata: Metadata = { title: 'Listening room · Earwitness' };
export const dynamic = 'force-dynamic';

interface Props {
  searchParams: Promise<{ mark?: string | string[] }>;
}

/** It awaits nothing itself. If it did, the HTML would not name the room's scripts, and they would load a round trip later. */
export default function ListenPage({ searchParams }: Props): ReactNode {
  const arrival = searchParams.then(({ mark }) => arrive([mark].flat()[0]?.replace(/[^0-9a-f]/g, '')));
  return (
    <>
      <ListeningRoom arrival={arrival} />
      <HeadStart arrival={arrival} />
    </>
  );
}

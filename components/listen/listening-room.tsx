'use client';

import { type ReactNode, use, useLayoutEffect } from 'react';
import type { Arrival, ListenerView } from '@/lib/protocol/view.ts';
import { markTab } from './mark.ts';
import { Notice } from './notice.tsx';
import { Consent } from './screens/consent.tsx';
import { Done } from './screens/done.tsx';
import { Headphones } from './screens/headphones.tsx';
import { Ready } from './screens/ready.tsx';
import { Uninvited } from './screens/uninvited.tsx';
import { Waiting } from './screens/waiting.tsx';
import { openOutput } from './sound/output.ts';
import { useClips } from './sound/use-clips.ts';
import { Trial } from './trial/trial.tsx';
import { useHydrated } from './use-hydrated.ts';
import { type Session, useSession } from './use-session.ts';

export function ListeningRoom({ arrival }: { arrival: Promise<Arrival> }): ReactNode {
  const { view: first, mark } = use(arrival);
  useLayoutEffect(() => markTab(mark), [mark]);
  const session = useSession(first);
  const { view } = session;
  const sampleRate = view?.room.sampleRate;
  useLayoutEffect(() => {
    if (sampleRate) openOutput(sampleRate);
  }, [sampleRate]);
  useLoadAhead(view);
  return (
    <>
      <CurrentScreen session={session} arrivedDone={first?.state === 'done'} />
      <Notice>{session.notice}</Notice>
    </>
  );
}

/** Time for a screen to be drawn before the next download begins. */
const drawMs = 60;

/** Loads the following trial, but never in competition with the one that the listener is waiting for. */
function useLoadAhead(view: ListenerView | null): void {
  const current = useClips(view?.state === 'trial' ? view.clips : undefined);
  const free = view?.state === 'ready' || (view?.state === 'trial' && current.buffers);
  useClips(free ? view.next : undefined, drawMs);
}

function CurrentScreen({ session, arrivedDone }: { session: Session; arrivedDone: boolean }): ReactNode {
  const { view, sending, send, refresh } = session;
  const busy = !useHydrated() || sending;
  switch (view?.state) {
    case undefined:
      return <Uninvited />;
    case 'trial':
      return (
        <Trial
          key={view.trial}
          presentation={view}
          switching={view.room.switching}
          place={`Sitting ${view.sitting} of ${view.sittings}`}
          position={view.position}
          total={view.total}
          sending={sending}
          onAnswer={(answer) => send('/api/answer', answer)}
          onStale={refresh}
        />
      );
    case 'ready':
      if (view.consent) {
        return (
          <Consent text={view.consent} busy={busy} onAnswer={(agreed) => send('/api/consent', { agreed })} />
        );
      }
      if (view.headphones) {
        return (
          <Headphones
            key={view.headphones.join()}
            urls={view.headphones}
            soundCheck={view.room.soundCheck}
            busy={busy}
            onAnswers={(answers) => send('/api/headphones', { answers })}
          />
        );
      }
      return (
        <Ready
          key={view.sitting}
          view={view}
          busy={busy}
          onStart={() => send('/api/sitting', {})}
          onStale={refresh}
        />
      );
    case 'waiting':
      return <Waiting receipt={view.receipt} onPoll={refresh} />;
    case 'done':
      return <Done view={view} justNow={!arrivedDone} />;
  }
}

import type { ReactNode } from 'react';
import { Screen } from '../screen.tsx';

export function Uninvited(): ReactNode {
  return (
    <Screen title="Open your invitation to listen">
      <p>
        The link that you were sent leads to your place in the study, in any browser. Every answer that was
        saved is safe.
      </p>
      <p className="text-muted">
        If you had already opened it, the invitation may have been replaced, or its seat taken through the
        study’s open link: ask the person who invited you for a new one. If it leads straight back here, allow
        cookies for this site.
      </p>
    </Screen>
  );
}

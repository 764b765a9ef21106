import type { ReactNode } from 'react';

/** Says what went wrong, above the screen and without moving anything on it. */
export function Notice({ children }: { children?: string | false }): ReactNode {
  if (!children) return null;
  return (
    <p
      role="alert"
      className="border-alert bg-alert-wash text-ink pointer-events-none fixed inset-x-3 top-3 z-10 mx-auto max-w-2xl rounded-xl border px-4 py-3 text-sm shadow-lg"
    >
      {children}
    </p>
  );
}

export const loadFailure =
  'The sound did not load. Trying again… Your answers so far are safe. If this goes on, tell the person who invited you.';

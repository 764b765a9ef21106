import { useEffect, useEffectEvent, useRef, useState } from 'react';
import { useLeaveWarning } from '@/components/ui/use-leave-warning.ts';
import type { Problem } from '@/lib/refusal.ts';
import type { Change } from '@/lib/study/drafts/change.ts';
import type { Form } from '@/lib/study/drafts/form.ts';
import type { DraftView } from '@/lib/study/drafts/view.ts';
import { problemsOf, send } from '../api.ts';

export interface Editor {
  draft: DraftView;
  /** The study file's settings, with what has been typed since the last save. */
  form: Form;
  /** The settings that the server does not have yet. */
  unsaved: string[];
  saveProblems: Problem[];
  /** Changes settings at once on the page, and shortly on the server. `undefined` removes a key. */
  set(settings: Form): void;
  /** Saves whatever is waiting, and says whether that worked. */
  save(): Promise<boolean>;
  /** Saves whatever is waiting, then makes one change. It throws a refusal. */
  change(change?: Change): Promise<void>;
}

const typingPauseMs = 400;
export const retryMs = 2000;

/** JSON has no `undefined`, so a removed key travels as null. */
const withBlanksAs = (blank: null | undefined, settings: object): Record<string, unknown> =>
  Object.fromEntries(Object.entries(settings).map(([key, value]) => [key, value ?? blank]));

export function useDraft(initial: DraftView): Editor {
  const url = `/api/console/drafts/${initial.id}`;
  const [draft, setDraft] = useState(initial);
  const [typed, setTyped] = useState<Form>({});
  const [saveProblems, setSaveProblems] = useState<Problem[]>([]);
  const waiting = useRef<Form>({});
  const queue = useRef<Promise<unknown>>(undefined);
  const timer = useRef<ReturnType<typeof setTimeout>>(undefined);

  const keptAs = `draft ${initial.id} unsaved`;

  /** The tab keeps what the server does not have yet, so that a reload loses nothing. */
  function hold(settings: Form): void {
    waiting.current = settings;
    setTyped(settings);
    if (Object.keys(settings).length)
      sessionStorage.setItem(keptAs, JSON.stringify(withBlanksAs(null, settings)));
    else sessionStorage.removeItem(keptAs);
  }

  async function request(change?: Change): Promise<void> {
    const sent = waiting.current;
    const settings = withBlanksAs(null, sent);
    const changes: Change[] = change ? [change] : [];
    if (Object.keys(sent).length && change?.type !== 'study-file')
      changes.unshift({ type: 'settings', settings });
    const next = await send<DraftView>('PATCH', url, changes);
    const since = Object.entries(waiting.current).filter(
      ([key, value]) => !(key in sent) || value !== sent[key as keyof Form],
    );
    hold(Object.fromEntries(since));
    setDraft(next);
    setSaveProblems([]);
  }

  /** One request at a time, so that replies cannot cross. */
  function enqueue(change?: Change): Promise<void> {
    const reply = Promise.allSettled([queue.current]).then(() => request(change));
    queue.current = reply;
    return reply;
  }

  async function save(): Promise<boolean> {
    clearTimeout(timer.current);
    try {
      await enqueue();
      return true;
    } catch (error) {
      setSaveProblems(problemsOf(error));
      return false;
    }
  }

  function set(settings: Form): void {
    hold({ ...waiting.current, ...settings });
    clearTimeout(timer.current);
    timer.current = setTimeout(save, typingPauseMs);
  }

  const resume = useEffectEvent(() => {
    const kept = sessionStorage.getItem(keptAs);
    if (kept) set(withBlanksAs(undefined, JSON.parse(kept)));
    // The Back button brings the page as it was first sent.
    queue.current = send<DraftView>('GET', url).then(setDraft, (error) => setSaveProblems(problemsOf(error)));
  });
  useEffect(() => resume(), []);

  const retry = useEffectEvent(save);
  useEffect(() => {
    if (!saveProblems.length) return;
    const pause = setTimeout(() => retry(), retryMs);
    return () => clearTimeout(pause);
  }, [saveProblems]);

  const unsaved = Object.keys(typed);
  useLeaveWarning(unsaved.length > 0);
  return { draft, form: { ...draft.form, ...typed }, unsaved, saveProblems, set, save, change: enqueue };
}

import { type ReactNode, useRef, useState } from 'react';
import { Button } from '@/components/ui/button.tsx';
import type { Choice } from '@/lib/protocol/trial.ts';
import { noteLimit } from '@/lib/protocol/view.ts';
import { Icon } from '../icons.tsx';
import { KeyCap } from './key-cap.tsx';
import { useShortcuts } from './shortcuts.tsx';

interface Props {
  /** Whether the listening gate has opened. */
  open: boolean;
  sending: boolean;
  onConfirm(choice: Choice, note: string | undefined): void;
}

const choiceKeys = { 1: 'Q', 2: 'W' };

/** The choice and its note, both of which can be changed until they are confirmed. */
export function AnswerForm({ open, sending, onConfirm }: Props): ReactNode {
  const [choice, setChoice] = useState<Choice>();
  const [noting, setNoting] = useState(false);
  const [noteIsFull, setNoteIsFull] = useState(false);
  const form = useRef<HTMLDivElement>(null);
  const note = useRef<HTMLTextAreaElement>(null);

  /** Off any control, Space and Enter are shortcuts again. */
  const releaseFocus = (): void => form.current?.focus({ preventScroll: true });
  const chooseByKey = (side: Choice): void => {
    if (!open || sending) return;
    setChoice(side);
    releaseFocus();
  };
  const confirm = (): void => {
    if (choice && !sending) onConfirm(choice, note.current?.value.trim() || undefined);
  };
  useShortcuts({
    q: () => chooseByKey(1),
    w: () => chooseByKey(2),
    n: () => (noting ? note.current?.focus() : setNoting(true)),
    enter: confirm,
  });

  return (
    <div
      ref={form}
      role="group"
      aria-label="Your answer"
      tabIndex={-1}
      className="grid grid-cols-2 gap-3 outline-none sm:gap-4"
    >
      {([1, 2] as const).map((side) => (
        <button
          key={side}
          type="button"
          disabled={!open || sending}
          aria-pressed={choice === side}
          aria-keyshortcuts={choiceKeys[side]}
          onClick={() => setChoice(side)}
          className={`group border-line bg-surface aria-pressed:border-accent aria-pressed:bg-accent-wash not-disabled:hover:border-accent relative flex h-14 cursor-pointer touch-manipulation items-center justify-center gap-2 rounded-xl border font-medium transition-opacity select-none disabled:cursor-not-allowed ${open ? '' : 'opacity-45'}`}
        >
          <span className="border-muted text-on-accent group-aria-pressed:border-accent group-aria-pressed:bg-accent grid size-5 place-items-center rounded-full border">
            {choice === side && <Icon name="tick" className="size-4" />}
          </span>
          {`Choose clip ${side}`}
          <KeyCap name={choiceKeys[side]} className="text-muted absolute left-3" />
        </button>
      ))}
      {noting ? (
        <textarea
          ref={note}
          autoFocus
          dir="auto"
          rows={2}
          aria-label="Note"
          placeholder="A note on this trial. Nobody can read it until the study is over."
          maxLength={noteLimit}
          readOnly={sending}
          onChange={({ target }) => setNoteIsFull(target.value.length >= noteLimit)}
          onKeyDown={(event) => {
            const done = event.key === 'Escape' || (event.key === 'Enter' && !event.shiftKey);
            if (!done || event.nativeEvent.isComposing) return;
            event.preventDefault();
            releaseFocus();
          }}
          className="border-line bg-surface placeholder:text-muted col-span-2 resize-none rounded-xl border px-4 py-3"
        />
      ) : (
        <button
          type="button"
          aria-keyshortcuts="N"
          onClick={() => setNoting(true)}
          className="text-muted hover:text-ink flex cursor-pointer items-center gap-2 justify-self-start rounded-lg px-3 text-sm"
        >
          <KeyCap name="N" />
          Add a note
        </button>
      )}
      {noteIsFull && (
        <p role="status" className="text-muted self-center text-sm">
          A note ends at {noteLimit} characters.
        </p>
      )}
      <Button
        tone="primary"
        disabled={!choice || sending}
        aria-keyshortcuts="Enter"
        onClick={confirm}
        className="relative col-start-2 h-12 rounded-xl"
      >
        Confirm
        <KeyCap name="Enter" className="absolute right-3" />
      </Button>
      <p role="status" className="sr-only">
        {choice ? `Clip ${choice} is chosen.` : open && 'You can choose now.'}
      </p>
    </div>
  );
}

import { type MouseEvent, type ReactNode, useEffect } from 'react';
import type { Choice } from '@/lib/protocol/trial.ts';
import type { Presentation, Room } from '@/lib/protocol/view.ts';
import { Heading } from '../heading.tsx';
import { loadFailure, Notice } from '../notice.tsx';
import { useClips } from '../sound/use-clips.ts';
import { usePlayer } from '../sound/use-player.ts';
import { AnswerForm } from './answer-form.tsx';
import { ClipPad } from './clip-pad.tsx';
import { clock } from './clock.ts';
import { type Gate, gateOf } from './gate.ts';
import { KeyLegend, transportShortcuts, useShortcuts } from './shortcuts.tsx';
import { Transport } from './transport.tsx';

interface Props {
  presentation: Presentation;
  switching: Room['switching'];
  /** "Sitting 2 of 3". */
  place: ReactNode;
  position: number;
  total: number;
  sending: boolean;
  onAnswer(answer: { trial: string; choice: Choice; listenedMs: number[]; note?: string }): void;
  /** The clips are no longer on offer, so the listener must be somewhere else by now. */
  onStale(): void;
}

/** X sits between the two clips that it is compared with. */
const pads = [
  { clip: 0, label: 'Play clip 1', shortcut: '1' },
  { clip: 2, label: 'Play X', shortcut: 'X' },
  { clip: 1, label: 'Play clip 2', shortcut: '2' },
];

/** One trial, real or practice. Give it the trial as its `key`, so that nothing carries over to the next. */
export function Trial(props: Props): ReactNode {
  const { presentation, switching, place, position, total, sending, onAnswer, onStale } = props;
  const { trial, question, text, minListenMs } = presentation;
  const clips = useClips(presentation.clips);
  const [player, state] = usePlayer(clips.buffers, switching);
  useEffect(() => {
    if (clips.failure === 'stale') onStale();
  }, [clips, onStale]);

  const listenedMs = presentation.clips.map((_, clip) => state.listenedMs[clip] ?? 0);
  const duration = player?.duration ?? Infinity;
  const gates = listenedMs.map((ms, clip) => gateOf(ms, state.parts[clip] ?? [], minListenMs, duration));
  const open = Boolean(player) && gates.every(({ remainingMs }) => remainingMs === 0);
  const controls = sending ? undefined : player;
  const shown = pads.filter(({ clip }) => clip < presentation.clips.length);
  useShortcuts({
    ...(controls && transportShortcuts(controls)),
    ...Object.fromEntries(
      shown.map(({ clip, shortcut }) => [shortcut.toLowerCase(), () => controls?.play(clip)]),
    ),
  });

  return (
    <main
      onMouseDown={keepFocusOffButtons}
      className="mx-auto flex min-h-dvh max-w-2xl flex-col gap-3 px-4 py-4 sm:py-5"
    >
      <header className="text-muted text-sm">
        <div className="flex items-center justify-between">
          <p>{place}</p>
          <p id="trial-count">{`Trial ${position} of ${total}`}</p>
        </div>
        <div aria-hidden className="bg-line mt-3 h-0.5 rounded-full">
          <div
            className="bg-accent h-full rounded-full"
            style={{ width: `${(100 * (position - 1)) / total}%` }}
          />
        </div>
      </header>
      {/* The outer rows share the spare height, so the controls stay put however long a prompt is. */}
      <div className="grid flex-1 grid-cols-1 grid-rows-[1fr_repeat(3,auto)_minmax(min-content,0.6fr)] gap-3">
        <div className="flex flex-col justify-end gap-1 pb-1 text-center wrap-anywhere sm:gap-2 sm:pb-3">
          <Heading describedBy="trial-count">{question}</Heading>
          {text && (
            <p dir="auto" className="text-muted text-pretty whitespace-pre-line sm:text-lg">
              {text}
            </p>
          )}
        </div>
        <div className="flex gap-3 sm:gap-4">
          {shown.map(({ clip, label, shortcut }) => (
            <ClipPad
              key={clip}
              label={label}
              shortcut={shortcut}
              loaded={Boolean(player)}
              disabled={!controls}
              playing={state.playing && state.clip === clip}
              gate={gates[clip]}
              minListenMs={minListenMs}
              onPlay={() => controls?.play(clip)}
            />
          ))}
        </div>
        <fieldset disabled={sending} className="min-w-0">
          <Transport player={player} state={state} />
        </fieldset>
        <AnswerForm
          open={open}
          sending={sending}
          onConfirm={(choice, note) => {
            player?.pause();
            onAnswer({ trial, choice, listenedMs, note });
          }}
        />
        <p role="status" className="text-muted min-h-5 text-center text-sm">
          {state.interrupted
            ? 'The sound was interrupted. Tap a clip to carry on.'
            : player && !open && minListenMs > 0 && gateHint(gates, duration, state.playing)}
        </p>
      </div>
      <KeyLegend />
      <Notice>{clips.failure && loadFailure}</Notice>
    </main>
  );
}

/** It names no position while one is moving, or a screen reader would talk over the clip. */
function gateHint(gates: Gate[], duration: number, playing: boolean): string {
  const left = gates.flatMap(({ unheardFrom, arcs }, clip) =>
    unheardFrom === undefined || !arcs.length
      ? []
      : `${['clip 1', 'clip 2', 'X'][clip]} from ${clock(unheardFrom, duration)}`,
  );
  if (left.length && !playing) return `Still to hear: ${left.join(', ')}.`;
  return gates.some(({ unheardFrom }) => unheardFrom !== undefined)
    ? 'Hear every part of each clip to fill its ring.'
    : 'Listen to each clip until its ring is full.';
}

/** A clicked button that kept the focus would take Space and Enter for itself. */
function keepFocusOffButtons(event: MouseEvent): void {
  if (!(event.target as Element).closest('button')) return;
  event.preventDefault();
  if (document.activeElement?.matches('button, textarea, input'))
    (document.activeElement as HTMLElement).blur();
}

import type { ReactNode } from 'react';
import { Icon } from '../icons.tsx';
import type { Player, PlayerState } from '../sound/player.ts';
import { moveEdge } from '../sound/region.ts';
import { Volume } from '../volume.tsx';
import { clock } from './clock.ts';

const toolClass =
  'not-disabled:hover:bg-sunken aria-pressed:bg-accent-wash aria-pressed:text-accent inline-flex h-11 min-w-11 shrink-0 cursor-pointer items-center justify-center gap-2 rounded-lg text-sm disabled:cursor-not-allowed disabled:opacity-45';

export function toggleLoop(player: Player): void {
  player.setLoop(player.state.loop ? undefined : { from: 0, to: player.duration });
}

export function setLoopEdge(player: Player, edge: 'from' | 'to', seconds: number): void {
  const { state, duration } = player;
  player.setLoop(moveEdge(state.loop ?? { from: 0, to: duration }, edge, seconds, duration));
}

/** The position, loop and volume that all of a trial's clips share. It draws nothing of the sound itself. */
export function Transport({ player, state }: { player?: Player; state: PlayerState }): ReactNode {
  const { position, playing, loop } = state;
  const duration = player?.duration ?? 0;
  const percent = (seconds: number): string => `${duration && (100 * seconds) / duration}%`;
  const slider = { type: 'range', min: 0, max: duration, step: 'any', disabled: !player };
  return (
    <div role="group" aria-label="Playback">
      <div className="relative h-11">
        <div aria-hidden className="absolute inset-x-2 inset-y-0 flex items-center">
          <div className="bg-line h-1 w-full rounded-full" />
          {loop ? (
            <div
              className="bg-accent/25 absolute h-4"
              style={{ left: percent(loop.from), width: percent(loop.to - loop.from) }}
            />
          ) : (
            <div className="bg-accent absolute h-1 rounded-full" style={{ width: percent(position) }} />
          )}
        </div>
        <input
          {...slider}
          aria-label="Position"
          aria-valuetext={`${clock(position, duration)} of ${clock(duration, duration)}`}
          value={position}
          onChange={(event) => player?.seek(event.target.valueAsNumber)}
          className="slider slider-bare absolute inset-0 size-full"
        />
        {player &&
          loop &&
          (['from', 'to'] as const).map((edge) => (
            <input
              {...slider}
              key={edge}
              aria-label={edge === 'from' ? 'Loop start' : 'Loop end'}
              aria-valuetext={`${loop[edge].toFixed(1)} seconds`}
              value={loop[edge]}
              onChange={(event) => setLoopEdge(player, edge, event.target.valueAsNumber)}
              className="slider slider-bare slider-edge absolute inset-y-0 -left-2 h-full w-[calc(100%+1rem)]"
            />
          ))}
      </div>
      <div className="flex items-center gap-1 sm:gap-2">
        <button
          type="button"
          aria-label={playing ? 'Pause' : 'Resume'}
          disabled={!player}
          onClick={() => player?.toggle()}
          className={toolClass}
        >
          <Icon name={playing ? 'pause' : 'play'} />
        </button>
        <span aria-hidden className="text-muted text-sm whitespace-nowrap">
          {clock(position, duration)}
          <span className="max-sm:hidden"> / {clock(duration, duration)}</span>
        </span>
        <button
          type="button"
          aria-pressed={Boolean(loop)}
          disabled={!player}
          onClick={() => player && toggleLoop(player)}
          className={`${toolClass} text-muted mr-auto px-3`}
        >
          <Icon name="loop" className="size-4" />
          Loop
        </button>
        <Volume />
      </div>
    </div>
  );
}

import { lostClips } from '../lib/study/lost-clips.ts';
import { withStore } from '../lib/study/open.ts';
import {
  studyStatus,
  type ListenerStatus,
  type SittingStatus,
  type StudyStatus,
} from '../lib/study/status.ts';
import { bold, print, sharedSeats, table, warn, type Common } from './output.ts';
import { skipWasmOptimiser } from './wasm.ts';

const phases: Record<StudyStatus['phase'], string> = {
  listening: 'Under embargo until every sitting is complete.',
  complete: 'Every sitting is complete. "earwitness unseal" gives the report.',
  closed: 'Closed early. "earwitness unseal" gives the report.',
  unsealed: 'Unsealed. "earwitness unseal" prints the report again.',
};

function sittingRow({ block, rerun, status, answered, trials, controlOutside }: SittingStatus): string[] {
  const finding = controlOutside ? '; the control fell outside its band' : '';
  return [
    `  ${block}${rerun ? ' (rerun)' : ''}`,
    `${answered} of ${trials} heard`,
    status.replace('-', ' ') + finding,
  ];
}

function listenerLines({ listener, path, stage, sittings }: ListenerStatus): string[] {
  const waiting = '  Waiting for reserve clips ("earwitness amend --reserve"), or for "earwitness close".';
  return [
    '',
    `${bold(listener)}  ${path}`,
    ...table(sittings.map(sittingRow)),
    ...(stage === 'waiting' ? [waiting] : []),
  ];
}

function seatRow({
  listener,
  path,
  stage,
  joined,
  excluded,
  sittings,
  outsideIds,
}: ListenerStatus): string[] {
  const sum = (count: 'answered' | 'trials'): number =>
    sittings.reduce((total, sitting) => total + sitting[count], 0);
  const state = excluded
    ? `excluded (${excluded})`
    : stage === 'done'
      ? 'finished'
      : joined
        ? 'listening'
        : 'free';
  return [
    listener,
    state,
    `${sum('answered')} of ${sum('trials')} heard`,
    excluded ? '' : path,
    outsideIds?.PROLIFIC_PID ?? '',
  ];
}

export async function run(study: string, options: Common): Promise<void> {
  skipWasmOptimiser();
  const status = await withStore(options.data, async (store) => {
    warn(await lostClips(store, study));
    return studyStatus(store, study);
  });
  print(options, status, () => [
    bold(status.title),
    ...table([
      ['Study', status.study],
      ['Fingerprint', status.fingerprint],
      ['Sealed', status.sealedAt],
      ['Amendments', status.amendments],
      ...(status.openLink ? [['Open link', status.openLink]] : []),
    ]),
    ...(status.openLink ? ['', sharedSeats] : []),
    ...(status.panel
      ? ['', ...table(status.listeners.map(seatRow))]
      : status.listeners.flatMap(listenerLines)),
    '',
    phases[status.phase],
  ]);
}

import { summarise } from '../lib/protocol/summary.ts';
import { withStore } from '../lib/study/open.ts';
import { sealStudy } from '../lib/study/seal.ts';
import { bold, print, sharedSeats, table, warn, type Common } from './output.ts';
import { progressBar } from './progress.ts';
import { summaryLines } from './summary.ts';
import { resumeWasmOptimiser, skipWasmOptimiser } from './wasm.ts';

export async function run(file: string, options: Common): Promise<void> {
  skipWasmOptimiser();
  const { design, ...sealed } = await withStore(options.data, (store) => {
    resumeWasmOptimiser();
    return sealStudy(store, file, { onProgress: progressBar('Matching') });
  });
  warn(sealed.warnings);
  print(options, { ...sealed, loweredBy: design.delivery.loweredBy }, () => [
    ...summaryLines(summarise(design)),
    '',
    bold(`Sealed as study ${sealed.study}`),
    ...table([
      ['Fingerprint', sealed.fingerprint],
      ...(sealed.openLink
        ? [['Open link', sealed.openLink]]
        : sealed.invites.map(({ listener, path }) => [listener, path])),
    ]),
    ...(sealed.openLink ? ['', sharedSeats] : []),
    '',
    'Publish the fingerprint before anyone listens. Then run "earwitness serve", which prints the full links.',
  ]);
}

import { reportOf } from '../lib/report/report.ts';
import { withStore } from '../lib/study/open.ts';
import { replayStudy } from '../lib/study/record.ts';
import { unsealStudy } from '../lib/study/unseal.ts';
import { print, type Common } from './output.ts';
import { reportLines } from './report-text.ts';
import { skipWasmOptimiser } from './wasm.ts';

export async function run(study: string, options: Common & { withoutReadings?: boolean }): Promise<void> {
  skipWasmOptimiser();
  const report = await withStore(options.data, async (store) => {
    await unsealStudy(store, study, options);
    return reportOf(await replayStudy(store, study));
  });
  print(options, report, () => reportLines(report));
}

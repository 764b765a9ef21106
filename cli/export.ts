import { exportStudy } from '../lib/study/export.ts';
import { withStore } from '../lib/study/open.ts';
import { print, type Common } from './output.ts';
import { skipWasmOptimiser } from './wasm.ts';

export async function run(study: string, options: Common & { out: string }): Promise<void> {
  skipWasmOptimiser();
  const exported = await withStore(options.data, (store) => exportStudy(store, study, options.out));
  print(options, exported, () => [
    `Exported to ${exported.out}: ${exported.files.join(', ')}.`,
    'Open report.html to read it. Anyone with the folder can check it from inside with:',
    `  earwitness verify . --fingerprint ${exported.fingerprint}`,
  ]);
}

import { restore } from '../lib/study/backup.ts';
import { storePlace } from '../lib/study/open.ts';
import { print, type Common } from './output.ts';
import { skipWasmOptimiser } from './wasm.ts';

export async function run(dir: string, options: Common): Promise<void> {
  skipWasmOptimiser();
  const { folder, studies } = await restore(storePlace(options.data), dir);
  print(options, { folder, studies }, () => [
    `Restored ${studies.length} ${studies.length === 1 ? 'study' : 'studies'} to ${folder}. Their invitations work as before.`,
    'Serve one copy only: two would let a listener answer a trial twice.',
  ]);
}

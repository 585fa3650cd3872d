import { openModule } from '../../support/browser.ts';

/** One page serves a whole file, since each test makes its own context. */
export const openRig = (expected?: RegExp) =>
  openModule<typeof import('./rig.page.ts')>('test/browser/webgl/rig.page.ts', { expected });

import { openModule, type ModuleOptions } from '../../support/browser.ts';
import { isOldest } from './game.ts';

export const openStage = (options?: ModuleOptions) =>
  openModule<typeof import('./stage.page.ts')>('test/browser/engines/stage.page.ts', {
    packages: isOldest ? { three: 'three-oldest' } : {},
    ...options,
  });

import { expect, it } from 'vitest';
import { openModule } from '../../support/browser.ts';

it.each([1, 2] as const)(
  'random frames of WebGL %i read the same at any scale as without the scaler',
  async (version) => {
    const { run } = await openModule<typeof import('./conversions.page.ts')>('test/browser/webgl/conversions.page.ts');
    const sizes = await run(({ compare }, given) => compare(given, 40, 26), version);
    expect(sizes).toEqual(['192×128', '24×16', '48×32', '96×64']);
  },
);

import { expect, it } from 'vitest';
import { host, openModule } from '../../support/browser.ts';
import { bundle, pageWith } from '../../support/site.ts';
import { audit, pages } from './run-audit.ts';

it('says what to fix in a three.js game, and nothing once that is done', async () => {
  const { url } = await host({
    '/': pageWith('/game.js'),
    '/game.js': await bundle('test/browser/audit/wasteful.page.ts'),
  });
  const { runs, findings } = await audit(
    url,
    `--profile Desktop_Low --display 160x90 --set r.LODPixelError=0 --json ${pages('?', '?mended')}`,
  );
  expect(findings).toMatchObject([
    {
      page: '?',
      message: '"Pebbles" is 100% of the triangles: 200 copies of 320, at about 4 pixels each.',
      code: '[Desktop_Low DeviceProfile]\n+CVars=r.LODPixelError=1',
    },
    { page: '?', message: '60 meshes are only 1 pair of geometry and material. 60 are like "Crate".' },
    {
      page: '?',
      message: expect.stringMatching(/^Bloom is untagged, and runs in full at Low: 13 /),
      code: 'three.filter(pass, 1);',
    },
  ]);
  expect(runs[0].passes[0]).toMatchObject({ name: 'Scene', target: 'tDiffuse', width: 160, height: 90, draws: 61 });
  expect(runs).toMatchObject([{ drawCalls: 75 }, { drawCalls: 3 }]);
});

it("names Babylon.js's meshes", async () => {
  const { run } = await openModule<typeof import('./babylon.page.ts')>('test/browser/audit/babylon.page.ts');
  expect(await run(({ breakDown }) => breakDown())).toMatchObject({
    passes: [{ name: 'Scene', target: 'canvas', draws: 3, triangles: 36 }],
    objects: [{ name: 'Crate', meshes: 3, trianglesEach: 12, pixelsEach: Math.round(Math.PI * 7.5 ** 2) }],
    singles: { meshes: 3, pairs: 1 },
  });
});

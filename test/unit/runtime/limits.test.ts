// No tool names a limit that nothing applies.
import { followLoop } from 'cvarcade/adapter';
import { settingsMenu } from 'cvarcade/menu';
import { expect, it } from 'vitest';
import { unappliedIn } from '../../../core/devtools/inspect/index.ts';
import { adapterCvars, contextFeature, scaleContext } from '../../../core/engines/kit/index.ts';
import { addGame, openConsole } from '../overlay/open-console.ts';

const CANVAS = { clientWidth: 100, clientHeight: 100 };
const config = '[ResolutionQuality@0]\nr.ScreenPercentage=50\n[ResolutionQuality@1]\nr.ScreenPercentage=100';
const startLow = () => addGame({ config, device: { renderer: 'SwiftShader' } });
const resolutionRow = (quality) => settingsMenu(quality).groups.find(({ name }) => name === 'sg.ResolutionQuality')!;

it('logs no limit, and offers no resolution, in a game that applies none', async () => {
  const { quality, logged, frame } = startLow();
  frame();
  expect(logged).toEqual([expect.stringMatching(/^\[quality\] Tier low;[^=]*$/)]);
  expect(resolutionRow(quality).hasEffect).toBe(false);
  expect(settingsMenu(quality).inForce.resolution).toBe(100);
  expect(await openConsole().run('tier medium')).toMatch(
    /\[warning\] r.MaxMegapixels, r.MaxDPR change nothing: .*sceneSize.*\n\[warning\] r.MaxAnisotropy, r.MaxTextureSize change nothing: .*attachWebGL/,
  );
});

it('logs the limits that the game reads, after the first frame at each tier', () => {
  const { quality, logged, frame } = startLow();
  quality.sceneSize(CANVAS);
  frame();
  frame();
  quality.cvar('r.MaxAnisotropy');
  quality.setTier('medium');
  frame();
  expect(logged.filter((line) => line.includes('='))).toEqual([
    '[quality] Applied: r.MaxMegapixels=0.9 r.MaxDPR=1.5',
    '[quality] Applied: r.MaxMegapixels=2.1 r.MaxDPR=2 r.MaxAnisotropy=4',
  ]);
  expect(resolutionRow(quality).hasEffect).toBe(true);
});

it("names what an engine's own means leave out, where there is no WebGL context", () => {
  const { quality } = startLow();
  const extension = quality.extend(adapterCvars('cvarcade/test', contextFeature));
  const unapplied = () => Object.keys(unappliedIn(quality.runtime)).sort();
  expect(unappliedIn(quality.runtime)['r.MaxDPR']).toBe('its adapter cannot apply it on this renderer');

  const fallBack = () => (extension.cvar('r.MaxAnisotropy'), () => {});
  const scaling = scaleContext(quality, extension, followLoop(quality), undefined, { fallBack });
  expect(unapplied()).toEqual(['r.MSAA', 'r.MaxTextureSize', 'r.Streaming.PoolSize']);
  expect(unappliedIn(quality.runtime)['r.MaxTextureSize']).toBe('the renderer does not use WebGL');
  scaling.dispose();
  expect(unapplied()).toContain('r.MaxDPR');
});

it('forgets the size that an adapter fitted when it goes', () => {
  const { quality } = startLow();
  const extension = quality.extend({ cvars: {} });
  extension.sceneSize(CANVAS, 1);
  expect(quality.runtime.sceneSize()).toMatchObject({ width: 50 });
  extension.dispose();
  expect(quality.runtime.sceneSize()).toBeUndefined();
});

import { afterEach, describe, expect, it } from 'vitest';
import { openModule } from '../../support/browser.ts';
import { difference, isOldest } from './game.ts';
import type { Picture } from './picture.ts';

const brightest = ({ cells }: Picture) => Math.max(...cells);
const middle = ({ cells }: Picture) => cells[3 * (6 * 12 + 6)];
const corner = ({ cells }: Picture) => cells[3 * 13];

// Each game has a renderer of its own, so one page serves them all.
const { run, complaints } = await openModule<typeof import('./harm.page.ts')>('test/browser/engines/harm.page.ts', {
  packages: isOldest ? { three: 'three-oldest' } : {},
  viewport: { deviceScaleFactor: 3 },
});
afterEach(() => {
  if (complaints.length) throw new Error(complaints.splice(0).join('\n'));
});

const play = (name: string, tiers: string[], settings = {}) =>
  run((page, ...args) => page.play(...args), name, tiers, settings);

it.each([
  'a sky dome',
  'fog over the track ahead',
  'an environment bake',
  'an LOD that ends in nothing',
  'an LOD that ends in a card',
  'a low sun over double-sided ground',
  'a low sun with a normal bias',
  'cascaded shadows',
  'a game that reads its shadow map',
  'a mirror',
  'a fine pattern',
  'a colour under clear texels',
  'a table that a shader looks up',
  'an atlas that is written on the GPU',
  'one canvas for two labels',
  'a shader that divides by the resolution',
  'a stock material that is patched to count pixels',
  'points that a shader sizes in pixels',
  'points through a composer',
  'a lens flare',
])('%s is only coarser at low and medium, and as it was made at high', async (name) => {
  const [original, low, medium, high, lowAgain, detached] = await play(name, ['low', 'medium', 'high', 'low']);
  expect(brightest(original)).toBeGreaterThan(40);
  expect([original, low, medium, high].map(({ width }) => width)).toEqual([192, 144, 192, 192]);
  // An edge that moves by part of a pixel changes its cell by a few percent.
  for (const coarser of [low, medium, lowAgain]) expect(difference(coarser, original)).toBeLessThan(12);
  expect(difference(high, original)).toBeLessThan(1);
  expect(difference(detached, original)).toBeLessThan(1);
});

it.each([
  'a shader that divides by the resolution',
  'a stock material that is patched to count pixels',
  'points that a shader sizes in pixels',
  'points through a composer',
])('%s keeps its resolution under an adapter that came too late to convert it, which says so', async (name) => {
  const { original, late, logged } = await run((page, one) => page.attachLate(one), name);
  expect(late).toEqual(original);
  expect(logged).toEqual([expect.stringContaining('Attach it sooner')]);
});

it.each(['a low sun with a normal bias', 'a mirror', "three's own points"])(
  '%s is still scaled by an adapter that came late',
  async (name) => {
    const { late, logged } = await run((page, one) => page.attachLate(one), name);
    expect([late.width, logged]).toEqual([144, []]);
  },
);

it.each(["a sun's shadow", "a lamp's shadow", 'a blurred shadow'])('%s goes at low, and comes back', async (name) => {
  const [original, low, medium, high, again, epic] = await play(name, ['low', 'medium', 'high', 'medium', 'epic']);
  expect(middle(original)).toBeLessThan(corner(original) / 4);
  expect(middle(low)).toBeGreaterThan(corner(original) * 0.9);
  expect(medium.hash).not.toBe(original.hash);
  expect(difference(medium, original)).toBeLessThan(12);
  expect(again.hash).toBe(medium.hash);
  expect([high.hash, epic.hash]).toEqual([original.hash, original.hash]);
});

// Between powers of two the mipmaps are others, and the blur has a slightly different tail.
it('frosted glass is as blurred at half the resolution', async () => {
  const [original, half] = await play('frosted glass', ['high'], { 'r.ScreenPercentage': 50 });
  expect([half.width, brightest(half) > 200]).toEqual([96, true]);
  expect(difference(half, original)).toBeLessThan(12);
});

it('a second renderer without an adapter draws the same shadow at every tier', async () => {
  const [original, ...others] = await play('a second renderer without an adapter', ['low', 'medium', 'high']);
  expect(others.map(({ hash }) => hash)).toEqual(others.map(() => original.hash));
});

it.each(['an environment bake', 'a snapshot in a texture', 'a probe that is drawn inside the frame'])(
  "the author's view distance does not touch %s",
  async (name) => {
    const [original, near] = await play(name, ['high'], { 'r.ViewDistanceScale': 0.5 });
    expect(brightest(original)).toBeGreaterThan(150);
    expect(difference(near, original)).toBeLessThan(1);
  },
);

it("the author's view distance reaches a view that is drawn through a composer", async () => {
  const pictures = await run(async ({ throughComposer, start, pictureOf }) => {
    const game = await start('a sky dome', 'high');
    const composer = throughComposer(game);
    return [1, 0.5].map((scale) => {
      game.set('r.ViewDistanceScale', scale);
      composer.render();
      return pictureOf(game.renderer.domElement);
    });
  });
  expect(pictures.map((picture) => brightest(picture) > 100)).toEqual([true, false]);
});

// r139 itself allocates such an image at the size that it is shown at, and fails.
it.skipIf(isOldest)(
  'shrinks an image by its own size, whatever size the page shows it at, and leaves the image there',
  async () => {
    const result = await run(async ({ flat, painted, card, start, THREE }) => {
      const game = await start(undefined, 'low');
      const image = Object.assign(new Image(), { src: painted(2048, '#f00').toDataURL(), style: 'width: 20px' });
      await document.body.appendChild(image).decode();
      const mesh = card(game.scene, flat({ map: new THREE.CanvasTexture(image) }));
      const red = Math.round(game.draw().cells[3 * 78]);
      return [red, game.realWidthOf(mesh.material.map), image.isConnected, mesh.material.map.image === image];
    });
    expect(result).toEqual([255, 1024, true, true]);
  },
);

it('takes r.MaxAnisotropy 0 for off, and changes it without another upload', async () => {
  const result = await run(async ({ flat, painted, card, start, THREE }) => {
    const game = await start(undefined, 'epic');
    const { map } = card(game.scene, flat({ map: new THREE.CanvasTexture(painted(64, '#f00')) })).material;
    let uploads = 0;
    map.onUpdate = () => uploads++;
    const gl = game.renderer.getContext();
    return [4, 0, 8]
      .map((limit) => {
        game.set('r.MaxAnisotropy', limit);
        game.draw();
        game.renderer.state.bindTexture(gl.TEXTURE_2D, game.renderer.properties.get(map).__webglTexture);
        return gl.getTexParameter(gl.TEXTURE_2D, 0x84fe);
      })
      .concat(uploads);
  });
  expect(result).toEqual([4, 1, 8, 1]);
});

describe("the game's own pixel ratio", () => {
  it.each([
    ['high', 2],
    ['low', 1.5],
  ])('is the ceiling on a denser screen at %s, and the percentage scales from it', async (tier, first) => {
    const ratios = await run(async ({ start }, at) => {
      const { renderer, set, ratiosAfter } = await start('a sky dome', at);
      return ratiosAfter(
        () => {},
        () => renderer.setPixelRatio(1),
        () => set('r.ScreenPercentage', 50),
        () => renderer.setPixelRatio(0.5),
        () => set('r.ScreenPercentage', 100),
      );
    }, tier);
    expect(ratios).toEqual([first, 1, 0.5, 0.25, 0.5]);
  });

  it('does not sink when the game writes back what it read', async () => {
    const ratios = await run(async ({ start }) => {
      const { renderer, set, ratiosAfter } = await start('a sky dome', 'high');
      let saved;
      return ratiosAfter(
        () => set('r.ScreenPercentage', 50),
        () => renderer.setPixelRatio(renderer.getPixelRatio()),
        () => ((saved = renderer.getPixelRatio()), renderer.setPixelRatio(4)),
        () => renderer.setPixelRatio(saved),
        () => renderer.setDrawingBufferSize(96, 96, renderer.getPixelRatio()),
        () => set('r.ScreenPercentage', 100),
      );
    });
    expect(ratios).toEqual([1, 1, 2, 1, 1, 2]);
  });

  it('is scaled once when the adapter is attached twice', async () => {
    const ratios = await run(async ({ start, attachThree }) => {
      const { quality, renderer, set, ratiosAfter } = await start('a sky dome', 'high');
      return ratiosAfter(
        () => set('r.ScreenPercentage', 50),
        () => attachThree(quality, renderer),
      );
    });
    expect(ratios).toEqual([1, 1]);
  });

  it('is what a resize handler sizes its targets by, so that they do not stay coarse', async () => {
    const widths = await run(async ({ throughComposer, start }) => {
      const game = await start('a sky dome', 'low');
      game.draw();
      game.renderer.setSize(100, 100);
      return [throughComposer(game).readBuffer.width, game.draw().width];
    });
    expect(widths).toEqual([200, 150]);
  });

  it('is left to a composer that follows it, whose targets are scaled once, in a game that draws on demand', async () => {
    const [picture, ...targetWidths] = await run(async ({ throughComposer, start, attachThree, pictureOf }) => {
      const game = await start('a sky dome', 'high');
      const composer = throughComposer(game);
      attachThree(game.quality, game.renderer, { onPixelRatio: (ratio) => composer.setPixelRatio(ratio) });
      composer.render();
      await game.quality.runtime.send({ type: 'write', layer: 'console', values: { 'r.ScreenPercentage': 50 } });
      composer.render();
      const picture = pictureOf(game.renderer.domElement);
      await Promise.resolve();
      composer.render();
      return [picture, composer.readBuffer.width, game.realWidthOf(composer.writeBuffer.texture)];
    });
    expect([picture.width, ...targetWidths]).toEqual([96, 192, 96]);
    expect(brightest(picture)).toBeGreaterThan(100);
  });

  it('stays as it is under a picture that the game paints over', async () => {
    const widths = await run(async ({ start, attachThree, THREE, pictureOf }) => {
      const game = await start('a sky dome', 'high');
      const renderer = Object.assign(new THREE.WebGLRenderer({ preserveDrawingBuffer: true }), { autoClear: false });
      attachThree(game.quality, renderer);
      const paint = () => (renderer.render(game.scene, game.camera), pictureOf(renderer.domElement).width);
      const widths = [paint(), (game.set('r.ScreenPercentage', 50), paint())];
      await Promise.resolve();
      return [...widths, (renderer.clear(), paint())];
    });
    expect(widths).toEqual([300, 300, 150]);
  });

  it.each([
    ['', [192, 192]],
    ['width: 50%', [200, 200]],
    ['max-width: 100px', [100, 100]],
  ])('keeps the layout of a canvas styled "%s" where containment collapses it', async (style, size) => {
    const shown = await run(async ({ start }, css) => {
      const game = await start('a sky dome', 'high', { 'r.ScreenPercentage': 75 });
      const canvas = game.renderer.domElement;
      canvas.style.cssText = css;
      Object.defineProperty(canvas.style, 'containIntrinsicSize', { get: () => '', set() {} });
      return [game.draw().width, canvas.clientWidth, canvas.clientHeight];
    }, style);
    expect(shown).toEqual([144, ...size]);
  });
});

import { describe, expect, it } from 'vitest';
import { openRig } from './open-rig.ts';

const { run } = await openRig(/CONTEXT_LOST/);
const settings = { 'r.ScreenPercentage': 50 };

describe.each([1, 2] as const)('in WebGL %i, with a canvas of 96×64 at half size', (version) => {
  const options = { version, settings };

  it.each([
    ["the screen's size", [96, 64], {}, '48×32'],
    ['twice that', [192, 128], {}, '96×64'],
    ['three quarters of it', [72, 48], {}, '48×32'],
    ['a quarter of it, as for pixel art', [24, 16], {}, '24×16'],
    ["the screen's size rounded up to powers of two", [128, 64], {}, '64×32'],
    ['a smooth view of a scene, as for a mirror', [128, 128], { isSmooth: true, hasDepth: true }, '64×64'],
    ['such a view that is coarse already', [32, 32], { isSmooth: true, hasDepth: true }, '32×32'],
    ['a scene that is read texel by texel', [128, 128], { hasDepth: true }, '128×128'],
    ['a table', [256, 16], { isSmooth: true }, '256×16'],
  ])('a target that each frame draws anew, and is %s, has the right size', async (_, size, kind, expected) => {
    const real = await run(
      ({ withRig }, given, [width, height], how) =>
        withRig(given, (rig) => {
          const target = rig.target(width, height, how);
          return rig.frame(() => {
            rig.clear(target);
            rig.use('gl_FragColor = vec4(uv, 0, 1);');
            rig.draw(true);
            const drawnAt = rig.realSize();
            rig.show(target.map);
            return drawnAt;
          }, 3);
        }),
      options,
      size,
      kind,
    );
    expect(real).toBe(expected);
  });

  it('a bake, a shadow map, a simulation and what is read back or painted over keep their size, and it says why', async () => {
    const [bakedAt, reasons] = await run(
      ({ withRig, findContext }, given) =>
        withRig(given, (rig) => {
          const { gl } = rig;
          const [bake, shadow, state, step, ids, paint] = Array.from({ length: 6 }, () => rig.target());
          const drawnAt = rig.frame(() => (rig.clear(bake), rig.realSize()));
          rig.frame(() => {
            rig.clear(shadow);
            rig.clear(step);
            rig.show(state.map, step);
            rig.clear(state);
            rig.show(step.map, state);
            rig.clear(ids);
            rig.read(0, 0, 1, 1);
            gl.enable(gl.BLEND);
            rig.show(null, paint);
            gl.disable(gl.BLEND);
            rig.show(shadow.map, rig.screen, 'shadowMap');
          }, 4);
          return [
            drawnAt,
            findContext(rig.canvas)
              .scaler.wholeTargets()
              .map(({ why }) => why),
          ];
        }),
      options,
    );
    expect(bakedAt).toBe('96×64');
    expect(reasons).toEqual([
      'is a shadow map',
      'feeds the next frame',
      'feeds the next frame',
      'is read back',
      'is painted over',
    ]);
  });

  it('a target keeps what it holds across a change of scale, drawn to or not', async () => {
    const seen = await run(
      ({ withRig }, given) =>
        withRig(given, (rig) => {
          const { gl } = rig;
          const target = rig.target();
          rig.frame(() => (rig.clear(target, 0, 1, 0), rig.show(target.map)), 3);
          rig.set('r.ScreenPercentage', 100);
          const untouched = rig.frame(() => (rig.show(target.map), [...rig.read(90, 60, 1, 1)]));
          return rig.frame(() => {
            rig.drawTo(target);
            gl.viewport(0, 0, 8, 8);
            rig.use('gl_FragColor = vec4(1);');
            rig.draw();
            const corner = rig.realSize();
            rig.show(target.map);
            return [untouched, corner, [...rig.read(90, 60, 1, 1)], [...rig.read(0, 0, 1, 1)]];
          });
        }),
      options,
    );
    expect(seen).toEqual([[0, 255, 0, 255], '8×8', [0, 255, 0, 255], [255, 255, 255, 255]]);
  });

  it('targets that share a depth buffer stay complete, whichever of them may be scaled', async () => {
    const seen = await run(
      ({ withRig }, given) =>
        withRig(given, (rig) => {
          const { gl } = rig;
          const scene = rig.target(96, 64, { hasDepth: true });
          const drawScene = () => (rig.clear(scene), rig.realSize());
          const alone = rig.frame(() => [drawScene(), rig.show(scene.map)][0], 3);
          const ids = rig.target();
          gl.framebufferRenderbuffer(gl.FRAMEBUFFER, gl.DEPTH_ATTACHMENT, gl.RENDERBUFFER, scene.depth);
          const isComplete = gl.checkFramebufferStatus(gl.FRAMEBUFFER) === gl.FRAMEBUFFER_COMPLETE;
          const shared = rig.frame(
            () => [drawScene(), rig.clear(ids), rig.read(0, 0, 1, 1), rig.show(scene.map)][0],
            4,
          );
          return [alone, isComplete, shared];
        }),
      options,
    );
    expect(seen).toEqual(['48×32', true, '96×64']);
  });

  it('changes of scale and reads leave no object behind', async () => {
    const alive = await run(
      ({ withRig }, given) =>
        withRig(given, (rig) => {
          const target = rig.target(96, 64, { hasDepth: true });
          const made = [];
          const kinds = ['Texture', 'Renderbuffer', 'Framebuffer'];
          const originals = kinds.map((kind) => rig.native[`create${kind}`]);
          kinds.forEach((kind, index) => {
            rig.native[`create${kind}`] = function () {
              made.push([kind, originals[index].call(this)]);
              return made.at(-1)[1];
            };
          });
          const draw = () => (rig.clear(target), rig.show(target.map));
          for (let percentage = 30; percentage < 90; percentage += 7) {
            rig.set('r.ScreenPercentage', percentage);
            rig.frame(() => (draw(), rig.read()));
          }
          rig.frame(draw, 2);
          kinds.forEach((kind, index) => (rig.native[`create${kind}`] = originals[index]));
          return [made.length > 20, made.filter(([kind, object]) => rig.gl[`is${kind}`](object)).length];
        }),
      options,
    );
    expect(alive).toEqual([true, 0]);
  });

  it('a lost context comes back scaled and right', async () => {
    const seen = await run(
      ({ withRig }, given) =>
        withRig(given, async (rig) => {
          const { gl, canvas } = rig;
          function play() {
            const target = rig.target();
            return rig.frame(() => {
              rig.clear(target);
              rig.use('gl_FragColor = vec4(step(48., gl_FragCoord.x), 0, 0, 1);');
              rig.draw();
              const size = rig.realSize();
              rig.show(target.map);
              return [size, rig.read(46, 0, 1, 1)[0], rig.read(48, 0, 1, 1)[0]];
            }, 3);
          }
          const before = play();
          const losing = gl.getExtension('WEBGL_lose_context');
          const next = (type) =>
            new Promise((done) => canvas.addEventListener(type, (event) => (event.preventDefault(), setTimeout(done))));
          losing.loseContext();
          await next('webglcontextlost');
          rig.frame(() => (rig.clear(rig.screen), rig.read()));
          losing.restoreContext();
          await next('webglcontextrestored');
          const viewport = [...gl.getParameter(gl.VIEWPORT)];
          rig.setUp();
          return [before, viewport, play()];
        }),
      options,
    );
    expect(seen).toEqual([
      ['48×32', 0, 255],
      [0, 0, 96, 64],
      ['48×32', 0, 255],
    ]);
  });
});

it('r.MSAA caps the samples of a target at any time, unless cut-outs are made of them', async () => {
  const samples = await run(({ withRig }) =>
    withRig({}, (rig) => {
      const { gl } = rig;
      const target = rig.target(96, 64, { samples: 4, hasDepth: true });
      const draw = () => rig.frame(() => [rig.clear(target), gl.getParameter(gl.SAMPLES), rig.clear(rig.screen)][1]);
      const counts = [16, 0, 4, 1].map((limit) => (rig.set('r.MSAA', limit), draw()));
      gl.enable(gl.SAMPLE_ALPHA_TO_COVERAGE);
      return [...counts, draw()];
    }),
  );
  expect(samples).toEqual([4, 0, 4, 0, 4]);
});

it.each([
  ['low', false],
  ['medium', true],
])('a canvas that is made at %s has samples: %s', async (tier, hasSamples) => {
  const options = { attributes: { antialias: true }, settings: { 'r.QualityTier': tier } };
  expect(await run(({ withRig }, given) => withRig(given, ({ gl }) => gl.getParameter(gl.SAMPLES) > 1), options)).toBe(
    hasSamples,
  );
});

it("leaves a game's own r.MSAA to the game", async () => {
  const seen = await run(({ withRig }) => {
    const cvars = { 'r.MSAA': { type: 'enum', default: '4x', values: ['off', '4x'] } };
    return withRig(
      { cvars, attributes: { antialias: true }, settings: { 'r.QualityTier': 'low' } },
      ({ gl, quality, logged }) => [quality.cvar('r.MSAA').value, gl.getParameter(gl.SAMPLES), logged],
    );
  });
  expect(seen).toEqual(['4x', 4, []]);
});

it("a mipmap that a shader picks is as blurred as at the target's own size", async () => {
  const [own, half] = await run(({ withRig }) =>
    withRig({}, (rig) => {
      const { gl } = rig;
      const target = rig.target(96, 64, { isSmooth: true, levels: 7 });
      return [100, 50].map((percentage) => {
        rig.set('r.ScreenPercentage', percentage);
        return rig.frame(() => {
          rig.clear(target);
          rig.use('gl_FragColor = vec4(step(.5, uv.x));');
          rig.draw();
          const size = rig.realSize();
          rig.drawTo(rig.screen);
          gl.bindTexture(gl.TEXTURE_2D, target.map);
          gl.generateMipmap(gl.TEXTURE_2D);
          rig.use('gl_FragColor = textureLod(map, vec2(.46, .5), 4.);');
          rig.draw();
          gl.bindTexture(gl.TEXTURE_2D, null);
          return [size, rig.read(0, 0, 1, 1)[0]];
        }, 3);
      });
    }),
  );
  expect(own[1]).toBeGreaterThan(50);
  expect(half).toEqual(['48×32', own[1]]);
});

// Plays random frames on a scaled context and on a plain one. All edges lie on a grid that a quarter of the pixels
// still holds, so the two must agree to the pixel.
import { attachWebGL } from 'cvarcade/webgl';
import fc from 'fast-check';
import { createRig, HEIGHT, WIDTH, type Rig } from './rig.ts';

const CELL = 8;
const cells = (most: number, least = 0) => fc.integer({ min: least, max: most }).map((count) => count * CELL);
const box = fc.tuple(cells(8), cells(4), cells(4, 1), cells(4, 1));
const colour = fc.array(fc.constantFrom(0, 1), { minLength: 3, maxLength: 3 });

const KINDS = {
  1: ['scissor', 'viewport', 'fragCoord', 'point', 'sample', 'copy', 'upload', 'read', 'depth'],
  2: ['texelFetch', 'textureSize', 'blit', 'resolve'],
};

const stepOf = (version: 1 | 2) =>
  fc.record({
    kind: fc.constantFrom(...KINDS[1], ...(version === 2 ? KINDS[2] : [])),
    box,
    place: fc.tuple(cells(8), cells(4)),
    colour,
    from: fc.nat(1),
    // Some steps come in one frame only, when the targets have long been scaled.
    onlyIn: fc.constantFrom(-1, -1, 3, 4),
  });

type Step = ReturnType<typeof stepOf> extends fc.Arbitrary<infer Value> ? Value : never;

const POINT = `attribute vec2 at; varying vec2 uv; uniform highp vec4 value;
void main() { uv = at; gl_Position = vec4(value.xy, 0, 1); gl_PointSize = ${2 * CELL}.; }`;

function play(rig: Rig, version: 1 | 2, passes: Step[][], percentages: number[]) {
  const { gl } = rig;
  const targets = [rig.target(WIDTH, HEIGHT, { hasDepth: true }), rig.target(), rig.screen];
  const sampled = version === 2 && rig.target(WIDTH, HEIGHT, { samples: 4 });
  const grab = rig.target();
  const seen: Uint8Array[] = [];
  const sizes = new Set<string>();

  function take(step: Step, pass: number) {
    const [x, y, width, height] = step.box;
    const to = targets[pass]!;
    const from = targets[step.from === pass ? 1 - pass : step.from]!;
    const fill = (main: string) => (rig.use(main)(...step.colour, 1), rig.draw());
    function within(work: () => void) {
      gl.enable(gl.SCISSOR_TEST);
      gl.scissor(x, y, width, height);
      work();
      gl.disable(gl.SCISSOR_TEST);
    }
    function sampling(map: WebGLTexture | null, main: string) {
      gl.bindTexture(gl.TEXTURE_2D, map);
      within(() => fill(main));
      gl.bindTexture(gl.TEXTURE_2D, null);
    }
    function blit(source: WebGLFramebuffer, [u, v]: number[]) {
      gl.bindFramebuffer(gl.READ_FRAMEBUFFER, source);
      gl.blitFramebuffer(x, y, x + width, y + height, u!, v!, u! + width, v! + height, gl.COLOR_BUFFER_BIT, gl.NEAREST);
    }
    const steps: Record<string, () => void> = {
      scissor: () => within(() => rig.clear(to, ...step.colour)),
      viewport: () => (gl.viewport(...step.box), fill('gl_FragColor = value;')),
      fragCoord: () => within(() => fill(`gl_FragColor = vec4(floor(gl_FragCoord.xy / ${CELL}.) / 15., 0, 1);`)),
      point() {
        rig.use('gl_FragColor = vec4(1);', POINT)((2 * (x + CELL)) / WIDTH - 1, (2 * (y + CELL)) / HEIGHT - 1, 0, 0);
        gl.drawArrays(gl.POINTS, 0, 1);
      },
      depth() {
        gl.enable(gl.DEPTH_TEST);
        within(() => fill('gl_FragColor = value;'));
        gl.disable(gl.DEPTH_TEST);
      },
      sample: () => sampling(from.map, 'gl_FragColor = texture2D(map, vec2(1. - uv.x, uv.y));'),
      texelFetch: () => sampling(from.map, `gl_FragColor = texelFetch(map, ivec2(gl_FragCoord.xy) % 32 + ${CELL}, 0);`),
      textureSize: () => sampling(from.map, 'gl_FragColor = vec4(vec2(textureSize(map, 0)) / 255., 0, 1);'),
      blit: () => blit(from.framebuffer, step.place),
      resolve() {
        if (!sampled) return;
        rig.clear(sampled, ...step.colour);
        within(() => fill('gl_FragColor = 1. - value.rgba + vec4(0, 0, 0, 1);'));
        rig.drawTo(to);
        blit(sampled.framebuffer, [x, y]);
      },
      copy() {
        gl.bindTexture(gl.TEXTURE_2D, grab.map);
        gl.copyTexSubImage2D(gl.TEXTURE_2D, 0, ...step.place, ...step.box);
        sampling(grab.map, 'gl_FragColor = texture2D(map, uv);');
      },
      upload() {
        gl.bindTexture(gl.TEXTURE_2D, from.map);
        const texels = new Uint8Array(4 * width * height).fill(200);
        gl.texSubImage2D(gl.TEXTURE_2D, 0, x, y, width, height, gl.RGBA, gl.UNSIGNED_BYTE, texels);
        gl.bindTexture(gl.TEXTURE_2D, null);
      },
      read: () => void seen.push(rig.read(x - CELL, y - CELL, width, height)),
    };
    rig.drawTo(to);
    steps[step.kind]!();
  }

  percentages.forEach((percentage, frame) => {
    rig.set('r.ScreenPercentage', percentage);
    rig.frame(() => {
      passes.forEach((steps, pass) => {
        rig.clear(targets[pass]!, 0, pass / 2 > 0.6 ? 1 : 0, pass % 2);
        if (pass < 2) sizes.add(rig.realSize());
        if (pass) rig.show(targets[pass - 1]!.map, targets[pass]);
        for (const step of steps) if (step.onlyIn < 0 || step.onlyIn === frame) take(step, pass);
      });
      rig.drawTo(rig.screen);
      seen.push(rig.read());
    });
  });
  for (const { framebuffer, map } of [...targets, grab]) {
    gl.deleteFramebuffer(framebuffer);
    gl.deleteTexture(map);
  }
  return { seen, sizes, error: gl.getError() };
}

/** Throws the smallest case in which the two differ. Returns the real sizes that the targets have had. */
export function compare(version: 1 | 2, numRuns: number, seed: number) {
  const plain = createRig({ version, isScaled: false });
  const scaled = createRig({ version, isScaled: false });
  const detach = attachWebGL(scaled.quality, scaled.gl);
  const sizes = new Set<string>();
  const passes = fc.array(fc.array(stepOf(version), { maxLength: 4 }), { minLength: 3, maxLength: 3 });
  const percentages = fc.array(fc.constantFrom(25, 50, 50, 100, 200), { minLength: 6, maxLength: 6 });
  fc.assert(
    fc.property(passes, percentages, (...frames) => {
      const [expected, got] = [plain, scaled].map((rig) => play(rig, version, ...frames));
      for (const size of got!.sizes) sizes.add(size);
      if (got!.error !== expected!.error) throw new Error(`GL error ${got!.error}, not ${expected!.error}`);
      const differing = got!.seen.findIndex((pixels, at) =>
        pixels.some((byte, index) => byte !== expected!.seen[at]![index]),
      );
      if (differing >= 0) throw new Error(`Read ${differing} differs`);
    }),
    { numRuns, seed, includeErrorInReport: true },
  );
  detach.dispose();
  return [...sizes].sort();
}

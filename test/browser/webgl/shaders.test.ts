import { expect, it } from 'vitest';
import { openRig } from './open-rig.ts';

const { run } = await openRig();

const VERTEX = 'attribute vec2 at; void main() { gl_Position = vec4(at * 2. - 1., 0, 1); }';
const VERTEX_300 = `#version 300 es\n${VERTEX.replace('attribute', 'in')}`;
const RIGHT_HALF = 'vec4(step(48., gl_FragCoord.x))';

it.each([
  [
    'an extension inside an #if',
    `#ifdef GL_ES\n#extension GL_OES_standard_derivatives : enable\n#endif\nprecision mediump float; void main() { gl_FragColor = ${RIGHT_HALF}; }`,
  ],
  [
    'comments that look like code',
    `/* void main() {\n#if */ // gl_FragCoord\r\nvoid main() { gl_FragColor = ${RIGHT_HALF}; }`,
  ],
  [
    'all its code inside #ifs',
    `#version 300 es\n#ifdef VERTEX\nin vec2 at;\n#else\n#extension GL_EXT_conservative_depth : warn\nout lowp vec4 c;\n#if 1\nvoid main() { c = ${RIGHT_HALF}; }\n#endif\n#endif`,
  ],
  [
    'a macro over two lines',
    `#version 300 es\n#define X \\\n gl_FragCoord.x\nout lowp vec4 c; void main() { c = vec4(step(48., X)); }`,
  ],
  [
    'every kind of sampler, and a variable called textureSize',
    `#version 300 es
precision highp float; uniform highp sampler2DShadow a; uniform highp usampler3D b; uniform samplerCube d; uniform highp sampler2DArray e; out vec4 c;
float unused() { return textureLod(a, vec3(0), 0.) + float(texelFetchOffset(b, ivec3(0), 0, ivec3(1)).x) + textureLod(d, vec3(1), 1.).x + float(textureSize(e, 0).z); }
void main() { float textureSize = 48.; c = vec4(step(textureSize, gl_FragCoord.x)); }`,
  ],
])('a shader with %s compiles, and finds its place', async (_, fragment) => {
  const vertex = fragment.startsWith('#version') ? VERTEX_300 : VERTEX;
  const seen = await run(
    ({ withRig }, ...sources) =>
      withRig({ settings: { 'r.ScreenPercentage': 50 } }, (rig) => {
        rig.gl.useProgram(rig.link(...sources));
        rig.draw();
        return [rig.realSize(), rig.read(46, 0, 1, 1)[0], rig.read(48, 0, 1, 1)[0]];
      }),
    vertex,
    fragment,
  );
  expect(seen).toEqual(['48×32', 0, 255]);
});

it("an engine finds only its own source, uniforms and errors' lines", async () => {
  const vertex =
    '#version 300 es\nuniform float a; uniform Block { vec4 b; };\nvoid main() { gl_Position = b; gl_PointSize = a; }';
  const fragment =
    '#version 300 es\nuniform sampler2D z; out lowp vec4 c;\nvoid main() { c = texelFetch(z, ivec2(gl_FragCoord.xy), 0); }';
  const [plain, scaled] = await run(
    async ({ withRig }, ...sources) => {
      const reflect = ({ gl, link }) => {
        const program = link(...sources);
        const count = gl.getProgramParameter(program, gl.ACTIVE_UNIFORMS);
        const names = Array.from({ length: count }, (_, index) => gl.getActiveUniform(program, index).name);
        const inBlock = gl.getActiveUniformBlockParameter(program, 0, gl.UNIFORM_BLOCK_ACTIVE_UNIFORM_INDICES);
        let error;
        try {
          link(sources[0], `${sources[1]}\n\noops`);
        } catch ({ message }) {
          error = /\d+:\d+/.exec(message)[0];
        }
        return {
          names: [...names].sort((a, b) => a.localeCompare(b)),
          inBlock: Array.from(inBlock, (index) => names[index]),
          types: gl.getActiveUniforms(program, gl.getUniformIndices(program, ['z', 'b', 'a']), gl.UNIFORM_TYPE),
          sources: gl.getAttachedShaders(program).map((shader) => gl.getShaderSource(shader)),
          error,
        };
      };
      return [await withRig({ isScaled: false }, reflect), await withRig({}, reflect)];
    },
    vertex,
    fragment,
  );
  expect(plain).toMatchObject({ names: ['a', 'b', 'z'], error: '0:5' });
  expect(scaled).toEqual(plain);
});

it("converts a fetch through a parameter that has another uniform's name", async () => {
  const fragment = `#version 300 es
precision highp float; uniform sampler2D map, other; out vec4 c;
vec4 fetch(sampler2D other) { return texelFetch(other, ivec2(40, 0), 0); }
void main() { c = fetch(map); }`;
  const seen = await run(
    ({ withRig }, ...sources) =>
      withRig({ settings: { 'r.ScreenPercentage': 50 } }, (rig) => {
        const { gl } = rig;
        const [target, program] = [rig.target(), rig.link(...sources)];
        return rig.frame(() => {
          gl.bindTexture(gl.TEXTURE_2D, null);
          rig.clear(target);
          rig.use('gl_FragColor = vec4(step(uv.x, .5));');
          rig.draw();
          const size = rig.realSize();
          rig.drawTo(rig.screen);
          gl.useProgram(program);
          gl.bindTexture(gl.TEXTURE_2D, target.map);
          rig.draw();
          return [size, rig.read(0, 0, 1, 1)[0]];
        }, 3);
      }),
    VERTEX_300,
    fragment,
  );
  expect(seen).toEqual(['48×32', 255]);
});

// Follows shaders and programs: which textures each samples and how, and the uniforms that we have added to it.
import type { Methods } from './layer.ts';
import { convertShader, PIXEL_SCALE, POINT_SCALE, PREFIX, SIZES, withoutComments } from './shaders.ts';
import type { Gl, Sampler, State } from './state.ts';

export interface Program {
  samplers: Sampler[];
  /** Ours, where the program has a use for them. */
  uniforms: Record<'pixel' | 'point' | 'sizes', WebGLUniformLocation | null>;
  /** The sizes of the surface, and of the textures, that those are set for. */
  setFor: { surface: Int32Array; textures: Int32Array };
  /** The index of each uniform that is the game's. */
  indices: number[];
  /** It measures in pixels, but was made before the scaler came. */
  isUnconverted: boolean;
}

/** What is known of a program from its last link on. */
interface Link {
  sources: { vertex: string; fragment: string; isUnconverted: boolean };
  /** By the name of a uniform, with `[0]` where it is no array. */
  samplers: Record<string, Sampler>;
  program?: Program;
}

const SAMPLER_2D_SHADOW = 0x8b62;
const SAMPLER_CUBE = 0x8b60;
const SAMPLER_TYPES = [0x8b5e, SAMPLER_CUBE, SAMPLER_2D_SHADOW];
/** A built-in lookup, or an engine's name for one, as far as its sampler. */
const LOOKUP = /\btexture(2D|Cube)?(Proj|Bias|Grad|Lod|EXT)*\s*\(\s*\w+/g;
const DATA_NAMES = /font|glyph|sdf|lut\b|lookup|palette/i;

/** Whether the size of the texture that a sampler is given may matter. */
export const readsData = ({ isData, countsTexels, picksMipmaps }: Sampler): boolean =>
  isData || countsTexels || picksMipmaps;

const samplerOf = ({ samplers }: Link, name: string, offset = 0): Sampler => {
  const [, array, index = 0] = /^(.*?)(?:\[(\d+)\])?$/.exec(name)!;
  // The rest is filled in when the program is first used.
  return (samplers[`${array}[${Number(index) + offset}]`] ??= { unit: 0 } as Sampler);
};

/** Some engines declare every sampler in both stages. */
const usesIn = (code: string): string => code.replace(/\buniform\b[^;(\n]*;/g, '');

const has = (code: string, pattern: string): boolean => new RegExp(`\\b${pattern}\\b`).test(code);

/** Tells whether a sampler is given to one of these functions: by its name, or perhaps through a parameter or a macro. */
function takenBy(functions: string, source: string): (name: string) => boolean {
  const uses = usesIn(source);
  const taken = [...uses.matchAll(new RegExp(`\\b(?:${functions})\\s*\\(\\s*(\\w+)`, 'g'))].map(([, name]) => name!);
  const isIndirect = taken.some(
    (name) => has(uses, `sampler\\w+\\s+${name}`) || !has(source, `uniform[^;(]*\\b${name}`),
  );
  const passedOn = isIndirect ? uses.replace(LOOKUP, '') : '';
  return (name) => taken.includes(name) || has(passedOn, name);
}

export function watchPrograms(gl: Gl, state: State): { current(): Program | undefined; methods: Methods } {
  const { raw } = state;
  const native = Object.getPrototypeOf(gl) as Gl;
  const types = new WeakMap<WebGLShader, number>();
  const ownSources = new WeakMap<WebGLShader, string>();
  const links = new WeakMap<WebGLProgram, Link>();
  /** The samplers that a location stands for, should it be given units. */
  const locations = new WeakMap<WebGLUniformLocation, { link: Link; name: string; samplers: Sampler[] }>();
  let inUse = raw.getParameter(raw.CURRENT_PROGRAM) as WebGLProgram | null;

  /** Asking the browser would wait for every shader that is still compiling. */
  const isVertex = (shader: WebGLShader): boolean =>
    (types.get(shader) ?? raw.getShaderParameter(shader, raw.SHADER_TYPE)) === raw.VERTEX_SHADER;

  function noteLink(program: WebGLProgram): Link {
    const shaders = raw.getAttachedShaders(program) ?? [];
    const sources = { vertex: '', fragment: '', isUnconverted: shaders.length < 2 };
    for (const shader of shaders) {
      const source = ownSources.get(shader) ?? raw.getShaderSource(shader) ?? '';
      sources[isVertex(shader) ? 'vertex' : 'fragment'] = source;
      sources.isUnconverted ||= !ownSources.has(shader) && convertShader(source, isVertex(shader)) !== source;
    }
    const link = { sources, samplers: {} };
    links.set(program, link);
    return link;
  }

  const linkOf = (program: WebGLProgram): Link => links.get(program) ?? noteLink(program);

  function reflect(program: WebGLProgram, link: Link): Program {
    const [vertex, fragment] = [usesIn(withoutComments(link.sources.vertex)), withoutComments(link.sources.fragment)];
    const [pixel = null, point = null, sizes = null] = [PIXEL_SCALE, POINT_SCALE, SIZES].map((name) =>
      raw.getUniformLocation(program, name),
    );
    const countsTexels = takenBy('texelFetch\\w*|textureSize', fragment);
    const picksMipmaps = takenBy('texture\\w*Lod\\w*', fragment);
    const indices: number[] = [];
    const samplers: Sampler[] = [];
    for (let index = 0, count = raw.getProgramParameter(program, raw.ACTIVE_UNIFORMS); index < count; index++) {
      const { name = PREFIX, type = 0, size = 0 } = raw.getActiveUniform(program, index) ?? {};
      if (!name.startsWith(PREFIX)) indices.push(index);
      if (!SAMPLER_TYPES.includes(type)) continue;
      const [word] = /\w+/.exec(name)!;
      // What stands in the text may be left out by an `#if`. In WebGL 2, our uniform tells whether any call is left.
      const isCalled = !!sizes || !state.isWebGl2 || type === SAMPLER_CUBE || link.sources.isUnconverted;
      for (let offset = 0; offset < size; offset++) {
        samplers.push(
          Object.assign(samplerOf(link, name, offset), {
            isCube: type === SAMPLER_CUBE,
            isBatched: size > 1,
            isShadow: type === SAMPLER_2D_SHADOW || /shadow/i.test(name),
            isData: DATA_NAMES.test(name) || has(vertex, word),
            countsTexels: isCalled && countsTexels(word),
            picksMipmaps: isCalled && picksMipmaps(word),
          }),
        );
      }
    }
    const setFor = { surface: new Int32Array(4), textures: new Int32Array(16) };
    return {
      samplers,
      uniforms: { pixel, point, sizes },
      setFor,
      indices,
      isUnconverted: link.sources.isUnconverted,
    };
  }

  /** Nothing for a program that has not linked. It waits for the link, as the call that it serves would. */
  function programOf(program: WebGLProgram | null): Program | undefined {
    const known = program && links.get(program)?.program;
    if (known) return known;
    if (!program || !raw.isProgram(program) || !raw.getProgramParameter(program, raw.LINK_STATUS)) return undefined;
    const link = linkOf(program);
    return (link.program = reflect(program, link));
  }

  function setUnit(location: WebGLUniformLocation | null, offset: number, unit: number): void {
    const known = location && locations.get(location);
    if (!known) return;
    const sampler = (known.samplers[offset] ??= samplerOf(known.link, known.name, offset));
    if (sampler.unit !== unit) state.areInputsStale = true;
    sampler.unit = unit;
  }

  /** Engines list a program's uniforms by index, and must find only their own. */
  const realIndex = (program: WebGLProgram, index: number): number => programOf(program)?.indices[index] ?? 2 ** 31;
  const ownIndex = (program: WebGLProgram, index: number): number =>
    // Unsigned, -1 is INVALID_INDEX.
    (programOf(program)?.indices.indexOf(index) ?? index) >>> 0;

  const methods: Methods = {
    createShader(type: number) {
      const shader = raw.createShader(type);
      if (shader) types.set(shader, type);
      return shader;
    },
    shaderSource(shader: WebGLShader, source: string) {
      if (!shader || raw.isContextLost()) return raw.shaderSource(shader, source);
      raw.shaderSource(shader, convertShader(String(source), isVertex(shader)));
      ownSources.set(shader, String(source));
    },
    getShaderSource: (shader: WebGLShader) => ownSources.get(shader) ?? raw.getShaderSource(shader),
    linkProgram(program: WebGLProgram) {
      raw.linkProgram(program);
      noteLink(program);
      state.areInputsStale = true;
    },
    useProgram(program: WebGLProgram | null) {
      native.useProgram.call(this, program);
      if (program !== inUse) state.areInputsStale = true;
      inUse = program;
    },
    getUniformLocation(program: WebGLProgram, name: string) {
      const location = raw.getUniformLocation(program, name);
      if (location) locations.set(location, { link: linkOf(program), name, samplers: [] });
      return location;
    },
    uniform1i(location: WebGLUniformLocation | null, unit: number) {
      native.uniform1i.call(this, location, unit);
      setUnit(location, 0, unit);
    },
    uniform1iv(...args: [WebGLUniformLocation | null, Int32Array, number?, number?]) {
      native.uniform1iv.apply(this, args);
      const from = args[2] ?? 0;
      const count = Math.min(args[3] || args[1].length - from, 32);
      for (let offset = 0; offset < count; offset++) setUnit(args[0], offset, args[1][from + offset]!);
    },
    getProgramParameter(program: WebGLProgram, name: number) {
      const value: unknown = raw.getProgramParameter(program, name);
      return name === raw.ACTIVE_UNIFORMS && value ? (programOf(program)?.indices.length ?? value) : value;
    },
    getActiveUniform: (program: WebGLProgram, index: number) =>
      raw.getActiveUniform(program, realIndex(program, index)),
    getActiveUniforms: (program: WebGLProgram, indices: number[], name: number) =>
      raw.getActiveUniforms(
        program,
        Array.from(indices, (index) => realIndex(program, index)),
        name,
      ),
    getUniformIndices(program: WebGLProgram, names: string[]) {
      const indices = raw.getUniformIndices(program, names);
      return indices && Array.from(indices, (index) => ownIndex(program, index));
    },
    getActiveUniformBlockParameter(program: WebGLProgram, block: number, name: number) {
      const value = raw.getActiveUniformBlockParameter(program, block, name) as Uint32Array | null;
      return name === raw.UNIFORM_BLOCK_ACTIVE_UNIFORM_INDICES && value
        ? value.map((index) => ownIndex(program, index))
        : value;
    },
  };
  return { current: () => programOf(inUse), methods };
}

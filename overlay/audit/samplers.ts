// Which textures a draw reads. Asking the context would wait for the GPU's process each time.
import { beneathScaler, observe, observeResults, SAMPLERS, webGlPrototypes, type Gl } from '../probe/index.ts';

/** A sampler uniform, or an array of them, and the texture unit of each element. */
interface Sampler {
  target: number;
  units: number[];
}

interface Bound {
  program: WebGLProgram | null;
  unit: number;
  /** By `slotOf`. */
  textures: Map<number, object | null>;
}

const slotOf = (unit: number, target: number): number => (unit << 16) | target;

/** Returns how to list the textures that a context's next draw would read. */
export function followSamplers(): (gl: Gl) => object[] {
  const contexts = new WeakMap<Gl, Bound>();
  const programs = new WeakMap<WebGLProgram, Map<string, Sampler>>();
  const locations = new WeakMap<WebGLUniformLocation, { sampler: Sampler; element: number }>();

  function boundIn(gl: Gl): Bound {
    if (!contexts.has(gl)) contexts.set(gl, { program: null, unit: 0, textures: new Map() });
    return contexts.get(gl)!;
  }

  function samplersOf(context: Gl, program: WebGLProgram): Map<string, Sampler> {
    if (programs.has(program)) return programs.get(program)!;
    const gl = beneathScaler(context);
    const samplers = new Map<string, Sampler>();
    for (let index = gl.getProgramParameter(program, gl.ACTIVE_UNIFORMS) as number; index-- > 0;) {
      const { name, type, size } = gl.getActiveUniform(program, index)!;
      const target = SAMPLERS.get(type);
      if (target) samplers.set(name.replace(/\[0\]$/, ''), { target, units: Array<number>(size).fill(0) });
    }
    programs.set(program, samplers);
    return samplers;
  }

  function assign(location: WebGLUniformLocation, units: Iterable<number>): void {
    const found = locations.get(location);
    if (found) Array.from(units, (unit, index) => (found.sampler.units[found.element + index] = unit));
  }

  for (const prototype of webGlPrototypes()) {
    observeResults(prototype, {
      getUniformLocation(this: Gl, location: WebGLUniformLocation, program: WebGLProgram, name: string) {
        const [, array = name, element = 0] = /^(.*)\[(\d+)\]$/.exec(name) ?? [];
        const sampler = samplersOf(this, program).get(array);
        if (sampler) locations.set(location, { sampler, element: Number(element) });
      },
    });
    observe(prototype, {
      linkProgram: (program: WebGLProgram) => void programs.delete(program),
      uniform1i: (location: WebGLUniformLocation, unit: number) => assign(location, [unit]),
      uniform1iv: assign,
      useProgram(this: Gl, program: WebGLProgram | null) {
        boundIn(this).program = program;
      },
      activeTexture(this: Gl, unit: number) {
        boundIn(this).unit = unit - this.TEXTURE0;
      },
      bindTexture(this: Gl, target: number, texture: object | null) {
        const { unit, textures } = boundIn(this);
        textures.set(slotOf(unit, target), texture);
      },
    });
  }

  return (gl) => {
    const { program, textures } = boundIn(gl);
    return [...(program ? samplersOf(gl, program).values() : [])].flatMap(({ target, units }) =>
      units.flatMap((unit) => textures.get(slotOf(unit, target)) ?? []),
    );
  };
}

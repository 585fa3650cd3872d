// WebGL has no labels, so a resource is described by how it was allocated, filled, attached and read.
import { sizeOfSource } from '../../core/webgl/index.ts';
import { beneathScaler, boundTo, CUBE_MAP, faceOf, parameterOf, RENDERBUFFER, SAMPLERS } from './bindings.ts';
import { each, observe, observeResults, webGlPrototypes, type Gl } from './hook.ts';
import type { Ledger } from './ledger.ts';
import { originOf } from './origins.ts';
import { shapeOf } from './texel-sizes.ts';
import { DEPTH_ATTACHMENTS } from './webgl-targets.ts';

const STENCIL_ATTACHMENT = 0x8d20;

const BUFFER_CONTENTS = new Map([
  [0x8892, 'vertices'],
  [0x8893, 'indices'],
  [0x8a11, 'uniforms'],
]);

/** Asking for a uniform waits for the GPU's process, so only the first draws with each program are looked at. */
const DRAWS_FOR_EACH_PROGRAM = 4;

/** Runs after the ledger's own hooks, so that each resource has been recorded. */
export function describeWebGl(ledger: Ledger): void {
  const constants = new Map<unknown, string>();
  function learnConstants(holder: Record<string, unknown>): void {
    for (const name in holder) if (/^[A-Z]/.test(name)) constants.set(holder[name], name);
  }

  function shape(gl: Gl, target: number, format: number, size: number[], samples?: number): void {
    if (!constants.has(gl.RGBA)) learnConstants(gl as never);
    const name =
      constants.get(format)?.replace(/^COMPRESSED_|_(EXT|WEBGL|KHR|OES)$/g, '') ?? `0x${format.toString(16)}`;
    const isCube = target === CUBE_MAP || faceOf(target);
    ledger.describe(boundTo(gl, target), shapeOf(name, isCube ? [...size, 6] : size, samples));
  }

  function filled(gl: Gl, target: number, source: unknown): void {
    const isImage = typeof source === 'object' && source && !ArrayBuffer.isView(source);
    if (isImage) ledger.describe(boundTo(gl, target), originOf(source));
  }

  function attached(attachment: number, resource: object | null): void {
    const other = attachment === STENCIL_ATTACHMENT ? 'stencil' : 'colour';
    ledger.describe(resource, { role: `${DEPTH_ATTACHMENTS.includes(attachment) ? 'depth' : other} attachment` });
  }

  const observers = {
    texImage2D(this: Gl, target: number, level: number, format: number, ...rest: number[]) {
      if (level) return;
      const source = rest.length < 6 && sizeOfSource(rest[2] as never);
      shape(this, target, format, source ? [source.width, source.height] : rest.slice(0, 2));
      filled(this, target, rest.at(-1));
    },
    texSubImage2D(this: Gl, ...args: number[]) {
      filled(this, args[0]!, args[args.length - 1]);
    },
    compressedTexImage2D(this: Gl, target: number, level: number, format: number, width: number, height: number) {
      if (!level) shape(this, target, format, [width, height]);
    },
    copyTexImage2D(this: Gl, target: number, level: number, format: number, _x: 0, _y: 0, ...size: number[]) {
      if (!level) shape(this, target, format, size.slice(0, 2));
    },
    ...each(
      'texImage3D compressedTexImage3D',
      function (this: Gl, target: number, level: number, format: number, ...size: number[]) {
        if (!level) shape(this, target, format, size);
      },
    ),
    ...each(
      'texStorage2D texStorage3D',
      function (this: Gl, target: number, _levels: 0, format: number, ...size: number[]) {
        shape(this, target, format, size);
      },
    ),
    renderbufferStorage(this: Gl, _target: 0, format: number, ...size: number[]) {
      shape(this, RENDERBUFFER, format, size);
    },
    renderbufferStorageMultisample(this: Gl, _target: 0, samples: number, format: number, ...size: number[]) {
      shape(this, RENDERBUFFER, format, size, samples);
    },
    ...each(
      'framebufferTexture2D framebufferRenderbuffer',
      (_target: 0, attachment: number, _kind: 0, resource: object | null) => attached(attachment, resource),
    ),
    framebufferTextureLayer: (_target: 0, attachment: number, texture: object | null) => attached(attachment, texture),
    bufferData(this: Gl, target: number) {
      ledger.describe(boundTo(this, target), { format: BUFFER_CONTENTS.get(target) });
    },
  };
  for (const prototype of webGlPrototypes()) {
    observe(prototype, observers);
    observeResults(prototype, { getExtension: learnConstants });
  }
}

function nameTextures(context: Gl, program: WebGLProgram, ledger: Ledger): void {
  const gl = beneathScaler(context);
  const activeUnit = gl.getParameter(gl.ACTIVE_TEXTURE) as number;
  for (let index = gl.getProgramParameter(program, gl.ACTIVE_UNIFORMS) as number; index--;) {
    const { name, type, size } = gl.getActiveUniform(program, index)!;
    const target = SAMPLERS.get(type);
    for (let element = 0; target && element < size; element++) {
      const variable = name.replace(/\[0\]$/, `[${element}]`);
      const location = gl.getUniformLocation(program, variable);
      if (!location) continue;
      gl.activeTexture(gl.TEXTURE0 + (gl.getUniform(program, location) as number));
      ledger.describe(boundTo(context, target), { variable });
      gl.activeTexture(activeUnit);
    }
  }
}

function nameBuffers(gl: Gl, program: WebGLProgram, ledger: Ledger): void {
  for (let index = gl.getProgramParameter(program, gl.ACTIVE_ATTRIBUTES) as number; index--;) {
    const { name } = gl.getActiveAttrib(program, index)!;
    const location = gl.getAttribLocation(program, name);
    if (location < 0 || !gl.getVertexAttrib(location, gl.VERTEX_ATTRIB_ARRAY_ENABLED)) continue;
    ledger.describe(gl.getVertexAttrib(location, gl.VERTEX_ATTRIB_ARRAY_BUFFER_BINDING) as object, { variable: name });
  }
}

/** Gives a listener of draws that names what each one read after the shader's variable, such as `shadowMap[0]`. */
export function nameByVariables(ledger: Ledger): (gl: Gl) => void {
  const draws = new WeakMap<WebGLProgram, number>();
  return (gl) => {
    const program = parameterOf(gl, gl.CURRENT_PROGRAM) as WebGLProgram | null;
    const seen = program ? (draws.get(program) ?? 0) : Infinity;
    if (!program || seen >= DRAWS_FOR_EACH_PROGRAM) return;
    draws.set(program, seen + 1);
    nameTextures(gl, program, ledger);
    nameBuffers(beneathScaler(gl), program, ledger);
  };
}

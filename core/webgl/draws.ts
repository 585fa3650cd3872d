// Every call that draws or clears, in WebGL 1 and 2 and their extensions.
import type { Methods } from './layer.ts';
import type { Gl } from './state.ts';

export const DRAW_EXTENSIONS = [
  'ANGLE_instanced_arrays',
  'WEBGL_multi_draw',
  'WEBGL_draw_instanced_base_vertex_base_instance',
  'WEBGL_multi_draw_instanced_base_vertex_base_instance',
];

const COLOR_BUFFER_BIT = 0x4000;
const COLOR = 0x1800;

/** These are written out, so that each call site stays monomorphic and no arguments are gathered. */
export function hookDraws(gl: Gl, onDraw: (vertices: number) => void, onClear: (isColour: boolean) => void): Methods {
  const native = Object.getPrototypeOf(gl) as Gl;
  const clearBuffer = (name: 'clearBufferfv' | 'clearBufferiv' | 'clearBufferuiv' | 'clearBufferfi') =>
    function (this: Gl, ...args: never[]): void {
      onClear(args[0] === COLOR);
      Reflect.apply(native[name], this, args);
    };
  return {
    drawArrays(mode: number, first: number, count: number) {
      onDraw(count);
      native.drawArrays.call(this, mode, first, count);
    },
    drawElements(mode: number, count: number, type: number, offset: number) {
      onDraw(count);
      native.drawElements.call(this, mode, count, type, offset);
    },
    drawRangeElements(mode: number, start: number, end: number, count: number, type: number, offset: number) {
      onDraw(count);
      native.drawRangeElements.call(this, mode, start, end, count, type, offset);
    },
    drawArraysInstanced(mode: number, first: number, count: number, copies: number) {
      onDraw(count * copies);
      native.drawArraysInstanced.call(this, mode, first, count, copies);
    },
    drawElementsInstanced(mode: number, count: number, type: number, offset: number, copies: number) {
      onDraw(count * copies);
      native.drawElementsInstanced.call(this, mode, count, type, offset, copies);
    },
    clear(mask: number) {
      onClear(!!(mask & COLOR_BUFFER_BIT));
      native.clear.call(this, mask);
    },
    clearBufferfv: clearBuffer('clearBufferfv'),
    clearBufferiv: clearBuffer('clearBufferiv'),
    clearBufferuiv: clearBuffer('clearBufferuiv'),
    clearBufferfi: clearBuffer('clearBufferfi'),
  };
}

/** Hooks the extensions' draws, and those that an engine has already copied from them onto a WebGL 1 context. */
export function hookExtensionDraws(gl: Gl, onDraw: (vertices: number) => void): void {
  type Owner = Record<string, (...args: unknown[]) => void>;
  function hook(owner: Owner, name: string, source: Owner): void {
    owner[name] = (...args) => (onDraw(Infinity), source[name]!.apply(owner, args));
  }
  const isDraw = (name: string): boolean => /^(multiD|d)raw(Arrays|Elements)/.test(name);
  const context = gl as unknown as Owner;
  for (const name of Object.keys(gl))
    if (isDraw(name) && !(name in Object.getPrototypeOf(gl))) hook(context, name, { ...context });
  for (const extension of DRAW_EXTENSIONS.map((name) => gl.getExtension(name) as Owner | null)) {
    for (const name in extension) if (isDraw(name)) hook(extension, name, Object.getPrototypeOf(extension) as Owner);
  }
}

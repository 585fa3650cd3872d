// The scaler's methods stand between one context and its class. Other contexts are untouched, and a tool that hooks the
// class, earlier or later, sees the real calls.
import { patchMethod } from '../kernel/support/index.ts';
import type { Gl } from './state.ts';

export type Method = (this: unknown, ...args: unknown[]) => unknown;

export const CANVASES = ['HTMLCanvasElement', 'OffscreenCanvas'];
export const CONTEXTS = ['WebGLRenderingContext', 'WebGL2RenderingContext'];

/** Methods in the place of a context's. They take its arguments, whichever overload they are of. */
export type Methods = { [Name in keyof Gl]?: (this: Gl, ...args: never[]) => unknown };

/** The context as it is now, whatever is put on top of it later. */
export function beneath(gl: Gl): Gl {
  const prototype = Object.getPrototypeOf(gl) as Record<string, Method>;
  const view: Record<string, unknown> = {};
  for (const name in prototype) {
    const member: unknown = Reflect.get(prototype, name, gl);
    view[name] = typeof member === 'function' ? (...args: unknown[]) => prototype[name]!.apply(gl, args) : member;
  }
  return view as unknown as Gl;
}

/** Puts the methods on top, except those that this version of WebGL lacks. Returns the layer. */
export function addLayer(gl: Gl, methods: Methods): object {
  const prototype = Object.getPrototypeOf(gl) as object;
  const layer = Object.create(prototype) as Record<string, unknown>;
  for (const [name, method] of Object.entries(methods)) if (name in prototype) layer[name] = method;
  Object.setPrototypeOf(gl, layer);
  return layer;
}

/** Passes a call on with the arguments that it came with. */
export const forward = (gl: Gl, name: keyof Gl, args: unknown[]): unknown => (gl[name] as Method)(...args);

/** Wraps those of the methods that each class has; `''` stands for the global object. Returns how to undo each. */
export const patchClasses = (classes: string[], names: string[], wrap: (original: Method) => Method): (() => void)[] =>
  classes.flatMap((className) => {
    const owner = className ? (Reflect.get(globalThis, className) as { prototype?: object })?.prototype : globalThis;
    return names.flatMap((name) =>
      owner && name in owner ? patchMethod(owner as Record<string, Method>, name, wrap) : [],
    );
  });

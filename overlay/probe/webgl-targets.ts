// Follows what each WebGL context draws to.
import { nativeOf, parameterOf } from './bindings.ts';
import { each, observe, webGlPrototypes, type Gl } from './hook.ts';
import type { Passes } from './passes.ts';

/** Without and with a stencil. */
export const DEPTH_ATTACHMENTS = [0x8d00, 0x821a];
const READ_FRAMEBUFFER = 0x8ca8;
const DRAW_FRAMEBUFFER = 0x8ca9;

/** The textures and renderbuffers of a framebuffer, by attachment point. */
export type Attachments = Map<number, object>;

/** `null` is the canvas. */
interface Targets {
  draw: Attachments | null;
  read: Attachments | null;
  /** The viewport's far corner. */
  right: number;
  top: number;
}

const framebuffers = new WeakMap<WebGLFramebuffer, Attachments>();
const contexts = new WeakMap<Gl, Targets>();

function attachmentsOf(framebuffer: WebGLFramebuffer | null | undefined): Attachments | null {
  if (framebuffer && !framebuffers.has(framebuffer)) framebuffers.set(framebuffer, new Map());
  return framebuffer ? framebuffers.get(framebuffer)! : null;
}

export function targetsOf(gl: Gl): Targets {
  if (!contexts.has(gl)) {
    const bound = attachmentsOf(parameterOf(gl, gl.FRAMEBUFFER_BINDING) as WebGLFramebuffer | null);
    const [, , right = 0, top = 0] = (parameterOf(gl, gl.VIEWPORT) as Int32Array | null) ?? [];
    contexts.set(gl, { draw: bound, read: bound, right, top });
  }
  return contexts.get(gl)!;
}

const realSize = (gl: Gl, name: 'drawingBufferWidth' | 'drawingBufferHeight'): number =>
  Reflect.get(nativeOf(gl), name, gl);

export function aimPasses(passes: Passes, gl: Gl): void {
  const { draw, right, top } = targetsOf(gl);
  if (!draw)
    return passes.aim(gl.canvas, 'canvas', realSize(gl, 'drawingBufferWidth'), realSize(gl, 'drawingBufferHeight'));
  const colour = draw.get(gl.COLOR_ATTACHMENT0);
  const depth = draw.get(gl.DEPTH_ATTACHMENT) ?? draw.get(gl.DEPTH_STENCIL_ATTACHMENT);
  passes.aim(colour ?? depth ?? draw, depth && !colour ? 'depth' : 'colour', right, top);
}

export function followWebGlTargets(passes: Passes): void {
  function attach(gl: Gl, binding: number, point: number, resource: object | null): void {
    const { draw, read } = targetsOf(gl);
    const attachments = binding === READ_FRAMEBUFFER ? read : draw;
    if (resource) attachments?.set(point, resource);
    else attachments?.delete(point);
    aimPasses(passes, gl);
  }

  const observers = {
    bindFramebuffer(this: Gl, binding: number, framebuffer: WebGLFramebuffer | null) {
      const targets = targetsOf(this);
      if (binding !== READ_FRAMEBUFFER) targets.draw = attachmentsOf(framebuffer);
      if (binding !== DRAW_FRAMEBUFFER) targets.read = attachmentsOf(framebuffer);
      aimPasses(passes, this);
    },
    deleteFramebuffer(this: Gl, framebuffer: WebGLFramebuffer | null) {
      const targets = targetsOf(this);
      if (framebuffer && targets.draw === attachmentsOf(framebuffer)) targets.draw = null;
      if (framebuffer && targets.read === attachmentsOf(framebuffer)) targets.read = null;
      aimPasses(passes, this);
    },
    viewport(this: Gl, x: number, y: number, width: number, height: number) {
      const targets = targetsOf(this);
      targets.right = (x + width) | 0;
      targets.top = (y + height) | 0;
      aimPasses(passes, this);
    },
    ...each(
      'framebufferTexture2D framebufferRenderbuffer',
      function (this: Gl, binding: number, point: number, _kind: 0, resource: object | null) {
        attach(this, binding, point, resource);
      },
    ),
    framebufferTextureLayer(this: Gl, binding: number, point: number, texture: object | null) {
      attach(this, binding, point, texture);
    },
  };
  for (const prototype of webGlPrototypes()) observe(prototype, observers);
}

// Reads, copies and blits: the calls that name a rectangle of pixels.
import { forward, type Methods } from './layer.ts';
import { DEPTH_MASKS, type Mount, type Resampler } from './resampler.ts';
import { keepForNow, noteRead } from './sizing.ts';
import {
  boundSurface,
  COLOR_0,
  TEXTURE_2D,
  toRealX,
  toRealY,
  whileBound,
  type Gl,
  type Rectangle,
  type State,
  type Surface,
} from './state.ts';
import type { Targets } from './targets.ts';

// A game blits in every frame, so these are reused.
const FROM: Rectangle = [0, 0, 0, 0];
const TO: Rectangle = [0, 0, 0, 0];

function convert(real: Rectangle, surface: Surface, left: number, bottom: number, right: number, top: number): void {
  real[0] = toRealX(surface, left);
  real[1] = toRealY(surface, bottom);
  real[2] = toRealX(surface, right);
  real[3] = toRealY(surface, top);
}

interface Span {
  realStart: number;
  realEnd: number;
  start: number;
  length: number;
}

/** Along one side: the real pixels under a run of the game's, and the whole run that those cover. None if it is outside. */
function spanOf(from: number, count: number, side: number, realSide: number): Span | undefined {
  const [first, last] = [Math.max(0, from), Math.min(side, from + count) - 1];
  if (last < first) return undefined;
  const scale = realSide / side;
  const [realStart, realEnd] = [Math.floor((first + 0.5) * scale), Math.floor((last + 0.5) * scale) + 1];
  const start = Math.max(0, Math.min(first, Math.ceil(realStart / scale - 0.5)));
  const end = Math.min(side, Math.max(last + 1, Math.ceil(realEnd / scale - 0.5)));
  return { realStart, realEnd, start, length: end - start };
}

/** `beginWrite` readies the framebuffer that is drawn to, and is told whether all of it will be replaced. */
export function convertTransfers(
  state: State,
  resampler: Resampler,
  { align }: Targets,
  beginWrite: (isWhole: boolean) => void,
): Methods {
  const { raw, canvas } = state;
  const channels = raw.getContextAttributes()?.alpha ? raw.RGBA : raw.RGB;
  const likeCanvas = { kind: TEXTURE_2D, format: [channels, channels, raw.UNSIGNED_BYTE] as const };

  function readSurface(): Surface | undefined {
    const { attachments, surfaces } = state.readFrom;
    if (surfaces.length < 2) return surfaces[0];
    align(state.readFrom);
    return attachments.get(state.isWebGl2 ? (raw.getParameter(raw.READ_BUFFER) as number) : COLOR_0);
  }

  /** The canvas cannot be sampled, and may have samples, so the part that is needed is copied first. */
  function copyOfCanvas([x, y, right, top]: Rectangle): Mount {
    const copy = resampler.scratch(likeCanvas, canvas.real, COLOR_0, 1);
    raw.bindFramebuffer(raw.FRAMEBUFFER, null);
    whileBound(raw, copy.surface, () => raw.copyTexSubImage2D(TEXTURE_2D, 0, x, y, x, y, right - x, top - y));
    return copy;
  }

  /**
   * Makes a call whose arguments from `at` on are a rectangle of what is read from. That part of a scaled surface is
   * first enlarged to its own size, so the call itself needs no conversion, whatever its format or destination.
   */
  function readRectangle(name: keyof Gl, args: number[], at: number): void {
    const source = readSurface();
    if (!source?.isScaled || source.samples) return void forward(raw, name, args);
    const [x = 0, y = 0, width = 0, height = 0] = args.slice(at, at + 4).map(Math.trunc);
    const across = spanOf(x, width, source.width, source.real.width);
    const up = spanOf(y, height, source.height, source.real.height);
    if (!across || !up) return void forward(raw, name, args);
    resampler.aside(() => {
      const part: Rectangle = [across.realStart, up.realStart, across.realEnd, up.realEnd];
      const from = source === canvas ? copyOfCanvas(part) : { surface: source, framebuffer: state.readFrom.object };
      const enlarged = resampler.scratch(from.surface, { width: across.length, height: up.length });
      resampler.stretch(from, enlarged, raw.NEAREST, undefined, part);
      raw.bindFramebuffer(raw.FRAMEBUFFER, enlarged.framebuffer);
      args.splice(at, 2, x - across.start, y - up.start);
      forward(raw, name, args);
    });
  }

  function copyInto(name: keyof Gl, args: number[], at: number): Surface | undefined {
    const target = boundSurface(state, args[0]!);
    resampler.restore(target);
    if (target) keepForNow(state, target, 'is copied to');
    readRectangle(name, args, at);
    return target;
  }

  /** Samples can be resolved only in place, so they are resolved first and stretched after. */
  function blitThroughScratch(source: Surface, from: Rectangle, to: Rectangle, mask: number, filter: number): void {
    const { readFrom, drawTo } = state;
    for (const [point, buffers] of [[COLOR_0, raw.COLOR_BUFFER_BIT] as const, ...DEPTH_MASKS]) {
      // A resolve needs one format at both ends, and the canvas's is not known.
      const like =
        source === canvas
          ? drawTo.attachments.get(point)
          : point === COLOR_0
            ? source
            : readFrom.attachments.get(point);
      if (!(mask & buffers) || !like?.format) continue;
      let resolved: Mount | undefined;
      resampler.aside(() => {
        resolved = resampler.scratch(like, source.real, point);
        raw.bindFramebuffer(raw.FRAMEBUFFER, resolved.framebuffer);
        raw.bindFramebuffer(raw.READ_FRAMEBUFFER, readFrom.object);
        raw.blitFramebuffer(...from, ...from, mask & buffers, filter);
      });
      raw.bindFramebuffer(raw.READ_FRAMEBUFFER, resolved?.framebuffer ?? null);
      raw.blitFramebuffer(...from, ...to, mask & buffers, filter);
      raw.bindFramebuffer(raw.READ_FRAMEBUFFER, readFrom.object);
    }
  }

  return {
    readPixels(...args: number[]) {
      // Whoever reads a target takes it for data. From now on it is exact.
      if (state.readFrom.object) readSurface()?.keep('is read back');
      readRectangle('readPixels', args, 0);
    },
    copyTexImage2D(...args: number[]) {
      const target = copyInto('copyTexImage2D', args, 3);
      if (!args[1]) target?.define({ width: args[5]!, height: args[6]! }, undefined);
    },
    copyTexSubImage2D: (...args: number[]) => void copyInto('copyTexSubImage2D', args, 4),
    copyTexSubImage3D: (...args: number[]) => void copyInto('copyTexSubImage3D', args, 5),
    blitFramebuffer(
      x0: number,
      y0: number,
      x1: number,
      y1: number,
      u0: number,
      v0: number,
      u1: number,
      v1: number,
      mask: number,
      filter: number,
    ) {
      const source = mask & raw.COLOR_BUFFER_BIT ? readSurface() : state.readFrom.surfaces[0];
      const target = state.drawTo.surfaces[0];
      if (!source || !target) return raw.blitFramebuffer(x0, y0, x1, y1, u0, v0, u1, v1, mask, filter);
      if (source.samples) source.resolvesTo = target;
      noteRead(state, source, target);
      target.hasGeometry ||= source.hasGeometry;
      beginWrite(Math.abs(u1 - u0) >= target.width && Math.abs(v1 - v0) >= target.height);
      convert(FROM, source, x0, y0, x1, y1);
      convert(TO, target, u0, v0, u1, v1);
      const wasInPlace = x0 === u0 && y0 === v0 && x1 === u1 && y1 === v1;
      const isInPlace = FROM[0] === TO[0] && FROM[1] === TO[1] && FROM[2] === TO[2] && FROM[3] === TO[3];
      if (source.real.samples && wasInPlace && !isInPlace) blitThroughScratch(source, FROM, TO, mask, filter);
      else raw.blitFramebuffer(FROM[0], FROM[1], FROM[2], FROM[3], TO[0], TO[1], TO[2], TO[3], mask, filter);
    },
    checkFramebufferStatus(target: number) {
      align(target === raw.READ_FRAMEBUFFER ? state.readFrom : state.drawTo);
      return raw.checkFramebufferStatus(target);
    },
    // It is only a hint, and a rounded rectangle could take in a pixel too many.
    invalidateSubFramebuffer() {},
  };
}

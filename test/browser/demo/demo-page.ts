// Drives the built demo as the tools do, through its link.
import type { Browser, Viewport } from 'puppeteer-core';
import type { CvarValue } from '../../../core/kernel/cvars/declare.ts';
import type { Request } from '../../../core/kernel/runtime/requests.ts';
import type { Runtime } from '../../../core/kernel/runtime/runtime.ts';
import { serve } from '../../support/site.ts';

declare global {
  /** The demo's link, once it has started. */
  const demo: Runtime;
}

interface Figures {
  frames: number;
  seconds: number;
  shots: number;
  shipX: number;
  paused: boolean;
}

export const serveDemo = () => serve({}, 'dist/demo');

/** Runs in the page before its own scripts. Counts draws at the context, so as not to take the game's word. */
export function instrument() {
  Object.defineProperty(window, 'demo', {
    get: () => [...(Reflect.get(window, Symbol.for('cvarcade.games'))?.games ?? [])][0],
  });
  const counter = Object.assign(window, { draws: 0 });
  const context = WebGL2RenderingContext.prototype;
  for (const name of Object.getOwnPropertyNames(context).filter((one) => /^draw(Arrays|Elements|Range)/.test(one))) {
    const draw = Reflect.get(context, name);
    Reflect.set(context, name, function (this: unknown, ...args: unknown[]) {
      counter.draws++;
      return draw.apply(this, args);
    });
  }
}

/** Runs in the page. Sums up the next whole frame. */
export function nextFrame() {
  return new Promise<{ picture: number; colors: number; draws: number; error: number }>((resolve) => {
    const counter = window as unknown as { draws: number };
    const stop = demo.frames.watch({
      begin: () => (counter.draws = 0),
      end() {
        stop();
        const gl = document.querySelector<HTMLCanvasElement>('#scene')!.getContext('webgl2')!;
        const pixels = new Uint32Array(gl.drawingBufferWidth * gl.drawingBufferHeight);
        const bytes = new Uint8Array(pixels.buffer);
        gl.readPixels(0, 0, gl.drawingBufferWidth, gl.drawingBufferHeight, gl.RGBA, gl.UNSIGNED_BYTE, bytes);
        const picture = pixels.reduce((sum, pixel) => (Math.imul(sum, 31) + pixel) >>> 0, 0);
        resolve({ picture, colors: new Set(pixels).size, draws: counter.draws, error: gl.getError() });
      },
    });
  });
}

export async function openDemo(browser: Pick<Browser, 'newPage'>, url: string, viewport: Viewport) {
  const page = await browser.newPage();
  const errors: string[] = [];
  page.on('pageerror', (error) => errors.push(String(error)));
  page.on('console', (message) => message.type() === 'error' && errors.push(message.text()));
  await page.setViewport(viewport);
  await page.evaluateOnNewDocument(instrument);
  const started = () => page.waitForFunction(() => demo?.stats.has('game'));
  await page.goto(url);
  await started();

  /** Sends them all between two frames. */
  async function send(requests: Request[]) {
    const replies = await page.evaluate((all) => Promise.all(all.map((one) => demo.send(one))), requests);
    return replies.map((reply) => {
      if (!reply.ok) throw new Error(reply.error);
      return reply.output;
    });
  }

  return {
    page,
    errors,
    send,
    /** Runs console commands, and gives what the last one printed. */
    async run(...lines: string[]) {
      const words = lines.map((line) => line.split(' '));
      return (await send(words.map(([name, ...args]) => ({ type: 'run', name: name!, args })))).at(-1);
    },
    set: (values: Record<string, CvarValue | null>) => send([{ type: 'write', layer: 'console', values }]),
    /** The entry that holds a cvar. */
    entry: (name: string) =>
      page.evaluate((wanted) => demo.snapshot().cvars.find((cvar) => cvar.name === wanted)!.stack[0]!, name),
    figures: () => page.evaluate(() => demo.stats.get('game') as Figures),
    frame: () => page.evaluate(nextFrame),
    async reload() {
      await page.reload();
      await started();
    },
  };
}

export type Demo = Awaited<ReturnType<typeof openDemo>>;

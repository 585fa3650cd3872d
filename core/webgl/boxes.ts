// The viewport and the scissor. They outlast a change of framebuffer, so they are converted as a pass begins.
import type { Methods } from './layer.ts';
import { toRealX, toRealY, type State, type Surface } from './state.ts';

export interface Boxes {
  methods: Methods;
  /** Gives the context both, in the real pixels of a surface. */
  send(surface: Surface): void;
  /** Whether the scissor, and if asked the viewport, take in the whole of a surface. */
  cover(surface: Surface, withViewport: boolean): boolean;
  /** As a restored context has them. */
  reset(): void;
}

const covers = (box: Int32Array, { width, height }: Surface): boolean =>
  box[0]! <= 0 && box[1]! <= 0 && box[0]! + box[2]! >= width && box[1]! + box[3]! >= height;

export function watchBoxes(state: State): Boxes {
  const { raw } = state;
  const [viewport, scissor] = [raw.VIEWPORT, raw.SCISSOR_BOX].map((name) =>
    Int32Array.from(raw.getParameter(name) ?? [0, 0, 0, 0]),
  ) as [Int32Array, Int32Array];

  const setter =
    (name: 'viewport' | 'scissor', box: Int32Array) => (x: number, y: number, width: number, height: number) => {
      raw[name](x, y, width, height);
      if (width < 0 || height < 0) return;
      box[0] = x;
      box[1] = y;
      box[2] = width;
      box[3] = height;
      state.isPassStale = true;
    };

  /** Edges are rounded, so that boxes that touch still do. One that would vanish keeps the pixel under its middle. */
  function send(name: 'viewport' | 'scissor', box: Int32Array, surface: Surface): void {
    const x = box[0]!;
    const y = box[1]!;
    const width = toRealX(surface, x + box[2]!) - toRealX(surface, x);
    const height = toRealY(surface, y + box[3]!) - toRealY(surface, y);
    raw[name](
      width ? toRealX(surface, x) : Math.floor(((x + box[2]! / 2) * surface.real.width) / surface.width),
      height ? toRealY(surface, y) : Math.floor(((y + box[3]! / 2) * surface.real.height) / surface.height),
      width || Math.min(1, box[2]!),
      height || Math.min(1, box[3]!),
    );
  }

  return {
    methods: {
      viewport: setter('viewport', viewport),
      scissor: setter('scissor', scissor),
      getParameter(name: number) {
        const box = name === raw.VIEWPORT ? viewport : name === raw.SCISSOR_BOX ? scissor : undefined;
        return box && !raw.isContextLost() ? box.slice() : raw.getParameter(name);
      },
    },
    send(surface) {
      send('viewport', viewport, surface);
      send('scissor', scissor, surface);
    },
    cover: (surface, withViewport) =>
      (!withViewport || covers(viewport, surface)) && (covers(scissor, surface) || !raw.isEnabled(raw.SCISSOR_TEST)),
    reset() {
      for (const box of [viewport, scissor]) box.set([0, 0, state.canvas.width, state.canvas.height]);
    },
  };
}

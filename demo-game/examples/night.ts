import type { PixiAdapter } from 'cvarcade/pixi';
import { BlurFilter, Container, FillGradient, Graphics, NoiseFilter, type Ticker } from 'pixi.js';

export const NIGHT_SIZE = { width: 1280, height: 720 };
const { width, height } = NIGHT_SIZE;

/** Points that cover a band of the picture evenly, without falling into rows. */
function scatter(count: number, top: number, bottom: number): { x: number; y: number }[] {
  return Array.from({ length: count }, (_, index) => ({
    x: ((index * 0.7549 + Math.sin(index) * 0.03 + 1) % 1) * width,
    y: top + ((index * 0.5698) % 1) * (bottom - top),
  }));
}

function createHill(top: number, color: string): Graphics {
  const hill = new Graphics().moveTo(0, height);
  for (let x = 0; x <= width; x += 16) hill.lineTo(x, top + 45 * Math.sin(x / 210 + top) + 14 * Math.sin(x / 67));
  return hill.lineTo(width, height).fill(color);
}

function createFireflies(radius: number, ticker: Ticker): Container {
  const swarm = new Container();
  for (const [index, { x, y }] of scatter(70, 400, 680).entries()) {
    const fly = swarm.addChild(new Graphics().circle(0, 0, radius).fill('#ffe98a'));
    ticker.add(({ lastTime }) => {
      const phase = lastTime / 1500 + index;
      fly.position.set(x + 30 * Math.sin(phase), y + 18 * Math.cos(phase * 1.7));
      fly.alpha = 0.6 + 0.4 * Math.sin(phase * 3);
    });
  }
  return swarm;
}

/** Hills at dusk, made as for the best device: the adapter takes away from it. */
export function createNight({ detail, filter }: PixiAdapter, ticker: Ticker): Container {
  const colorStops = ['#10143a', '#54357a', '#f08a6c', '#f08a6c'].map((color, at) => ({ color, offset: at / 3 }));
  const sky = new Graphics().rect(0, 0, width, height).fill(new FillGradient({ colorStops }));
  const moon = new Graphics().circle(880, 250, 56).fill('#fff3d6');
  const stars = new Graphics();
  for (const [index, { x, y }] of scatter(160, 0, 330).entries()) stars.circle(x, y, 0.8 + (index % 3) * 0.5);
  stars.fill('#ffffffcc');

  const farHill = createHill(420, '#6a3f7e');
  farHill.filters = filter(new BlurFilter({ strength: 4, quality: 2 }), 1);
  const glow = createFireflies(8, ticker);
  glow.filters = filter(new BlurFilter({ strength: 10, quality: 3 }), 2);
  const fireflies = new Container({ children: [detail(glow, 2), createFireflies(2.5, ticker)] });

  const hills = [farHill, createHill(510, '#37295e'), createHill(610, '#171738')];
  const night = new Container({ children: [sky, detail(stars, 1), moon, ...hills, detail(fireflies, 1)] });
  night.filters = filter(new NoiseFilter({ noise: 0.05, resolution: 'inherit', antialias: 'inherit' }), 3);
  return night;
}

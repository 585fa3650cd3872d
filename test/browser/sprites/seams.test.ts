import type { Filtering } from 'cvarcade/sprites';
import { expect, test } from 'vitest';
import { openKit } from './open-kit.ts';

const inPage = await openKit();

const FILTERINGS: Filtering[] = [
  { filter: 'nearest' },
  { filter: 'linear' },
  { filter: 'nearest', mipmaps: 'nearest' },
  { filter: 'linear', mipmaps: 'linear' },
  { filter: 'linear', mipmaps: 'linear', anisotropy: 8 },
];

// A context with default attributes is multisampled.
test.each(
  FILTERINGS.flatMap((filtering) => [
    { filtering, antialias: false },
    { filtering, antialias: true },
  ]),
)('a floor of one tile shows neither its neighbours nor the background: %j', async (options) => {
  const faults = await inPage(({ filtering, antialias }) => {
    const gl = new OffscreenCanvas(48, 32).getContext('webgl2', { antialias })!;
    const batcher = new kit.Batcher(gl);
    const random = kit.seededRandom(1);
    const green = new Uint8Array(48 * 32 * 4).map((_, i) => (i % 4 === 1 ? 255 : 0));
    const sheets = [
      [64, 16, 16],
      [61, 19, 13],
      [1000, 701, 7],
    ];
    const faults = sheets.flatMap(([side, corner, size]) => {
      const pen = new OffscreenCanvas(side, side).getContext('2d')!;
      Object.assign(pen, { fillStyle: '#f00' }).fillRect(0, 0, side, side);
      Object.assign(pen, { fillStyle: '#0f0' }).fillRect(corner, corner, size, size);
      const frame = batcher.texture(pen.canvas, filtering).frame(corner, corner, size, size);
      return [0.13, 0.25, 0.5, 0.83, 1, 1.5, 2, 3.7].flatMap((zoom) => {
        const reach = Math.ceil(30 / zoom / size) + 2;
        const tiles = Array.from({ length: 4 * reach * reach }, (_, i) => {
          const [column, row] = [(i % (2 * reach)) - reach, Math.floor(i / (2 * reach)) - reach];
          return new kit.Sprite(frame, { x: column * size, y: row * size, rotation: ((i % 5) * Math.PI) / 2 });
        });
        const layer = kit.fill(batcher.layer(), tiles);
        const views = [
          { x: 0, y: 0.5 },
          { x: random(), y: random() },
          { x: random(), snap: true, y: 0 },
          { x: 0, y: 0, rotation: random() },
        ];
        return views.flatMap((view) => {
          batcher.clearCanvas(0x0000ff);
          layer.render(Object.assign(new kit.Camera(48, 32), view, { zoom }));
          return kit.differences(kit.pixels(gl), green, 1) ? [{ size, zoom, ...view }] : [];
        });
      });
    });
    gl.getExtension('WEBGL_lose_context')!.loseContext();
    return faults;
  }, options);
  expect(faults).toEqual([]);
});

test('tiles whose places floats cannot hold exactly leave no crack', async () => {
  const cracked = await inPage(() => {
    const white = kit.capture(() => {}, 0xffffff);
    // Far from the origin and close up, a rounding error is a good part of a pixel.
    const tiles = Array.from({ length: 60 }, (_, i) =>
      kit.square({ x: 9000.1 + i * 0.11, y: 0, scaleX: 0.11, anchorX: 0 }),
    );
    return Array.from({ length: 40 }, (_, i) => {
      const camera = Object.assign(new kit.Camera(160, 120), {
        x: 9003 + i * 0.0137,
        y: 0,
        zoom: 40,
        snap: i % 2 === 1,
      });
      return kit.differences(kit.show(tiles, {}, camera), white);
    }).filter(Boolean);
  });
  expect(cracked).toEqual([]);
});

test.each([0, 1 / 3, 0.9, 1, 127 / 64, 2, -40.7])(
  'an anchor of %d puts a large sprite exactly where it says',
  async (anchor) => {
    const wrong = await inPage(
      (anchorX) =>
        [0, 1, 2, 3].map((quarters) => {
          const [rotation, length] = [(quarters * Math.PI) / 2, 3000];
          const [cos, sin] = [Math.round(Math.cos(rotation)), Math.round(Math.sin(rotation))];
          // Its left edge is at 80, 60, a tenth of a pixel short of covering the pixel before.
          const at = (reach: number) => ({
            x: 80 + (reach - 0.4) * cos,
            y: 60 + (reach - 0.4) * sin,
            rotation,
            scaleX: length,
          });
          const expected = kit.show([kit.square({ ...at(length / 2 + 0.4) })]);
          return kit.differences(kit.show([kit.square({ ...at(anchorX * length), anchorX })]), expected);
        }),
      anchor,
    );
    expect(wrong).toEqual([0, 0, 0, 0]);
  },
);

test('a frame on a sheet still gets its mipmaps', async () => {
  const color = await inPage(() => {
    const stripes = Array.from({ length: 64 }, (_, x) => (x % 4 ? '#000' : '#fff'));
    const texture = kit.batcher.texture(kit.paint(...Array(64).fill(stripes)), { mipmaps: 'linear' });
    return [texture.frame(16, 16, 32, 32), texture.frame(13, 13, 40, 40)].map((frame) => {
      kit.show([new kit.Sprite(frame, { x: 10, y: 10, scaleX: 0.25, scaleY: 0.25 })]);
      return kit.colorAt(10, 10);
    });
  });
  expect(color).toEqual(['404040', '404040']);
});

test.each([1, 1.5, 2.3, 3])(
  'with snap, a pan at a zoom of %d moves the picture by whole pixels and changes nothing',
  async (zoom) => {
    const looks = await inPage((zoom) => {
      const [picture] = kit.randomScene({ seed: 8, blends: [], textures: 1 }).pictures;
      const frame = kit.batcher.texture(picture, { filter: 'nearest' }).frame(1, 1, 7, 6);
      const layer = kit.fill(
        kit.batcher.layer(),
        [-9, 0.3, 8.5].map((x) => new kit.Sprite(frame, { x, y: x / 3 })),
      );
      /** The pixels that are lit, each with its distance from the first. */
      const look = (x: number, snap: boolean) => {
        const camera = Object.assign(new kit.Camera(133, 101), { x, y: x * 0.7, zoom, snap });
        // A viewport that is not the canvas, as a render target's is not.
        const pixels = kit.capture(() => (kit.gl.viewport(5, 3, 133, 101), layer.render(camera)), 0);
        const lit = [...new Uint32Array(pixels.buffer).entries()].filter(([, color]) => color & 0xffffff);
        return lit.map(([at, color]) => `${at - lit[0][0]}:${color}`).join();
      };
      return [true, false].map((snap) => new Set(Array.from({ length: 20 }, (_, i) => look(i * 0.25 - 2, snap))).size);
    }, zoom);
    expect(looks[0]).toBe(1);
    expect(looks[1]).toBeGreaterThan(1);
  },
);

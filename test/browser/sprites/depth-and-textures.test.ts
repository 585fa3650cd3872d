import { describe, expect, test } from 'vitest';
import { openKit } from './open-kit.ts';

const inPage = await openKit();

describe('depth', () => {
  /** Draws shuffled, antialiased diamonds on black at several zooms, and counts the pixels that are not their colour. */
  const drawTiles = (outline: number) =>
    inPage((outline) => {
      const canvas = new OffscreenCanvas(40, 24);
      const diamond = new Path2D('M20 4L36 12L20 20L4 12Z');
      const context = Object.assign(canvas.getContext('2d')!, {
        fillStyle: '#40c080',
        strokeStyle: '#40c080',
        lineWidth: outline,
      });
      context.fill(diamond);
      if (outline) context.stroke(diamond);
      const frame = kit.batcher.texture(canvas).frame();
      const tiles = Array.from({ length: 900 }, (_, i) => {
        const [row, column] = [(i * 77) % 30, Math.floor(((i * 77) % 900) / 30)];
        return new kit.Sprite(frame, { x: (column - row) * 16, y: (column + row) * 8, z: column + row });
      });
      const [solid, black] = [0x40c080, 0].map((color) => kit.capture(() => {}, color));
      return [1, 0.83, 1.37, 2.5].map((zoom) => {
        const camera = Object.assign(new kit.Camera(160, 120), { x: 0.3, y: 232.4, zoom });
        const picture = kit.show(tiles, { order: 'depth' }, camera);
        const gaps = 160 * 120 - kit.differences(picture, black);
        return { gaps, darkened: kit.differences(picture, solid, 3) - gaps, draws: kit.batcher.stats.draws };
      });
    }, outline);

  test('isometric tiles that overlap by a pixel cover everything, with no dark seam, in one draw', async () => {
    for (const result of await drawTiles(1)) expect(result).toEqual({ gaps: 0, darkened: 0, draws: 1 });
  });

  test('tiles that only touch have no dark seam either, and a gap only where four tips each cover under half', async () => {
    for (const { gaps, darkened } of await drawTiles(0)) {
      expect(darkened).toBe(0);
      // Their edges run through a sixth of the picture.
      expect(gaps).toBeLessThan(160 * 120 * 0.01);
    }
  });

  test('a pixel under half alpha is left out, and one over it is opaque', async () => {
    const colors = await inPage(() =>
      [0.49, 0.5].map((alpha) => (kit.show([kit.square({ alpha })], { order: 'depth' }), kit.colorAt(10, 10))),
    );
    expect(colors).toEqual(['000000', 'ffffff']);
  });

  test('close values of z are told apart at any size, with no declared range', async () => {
    const colors = await inPage(() =>
      [-4e9, -1e6, -300, -1, -5e-6, 0, 0.5, 1, 1023, 7e4, 4e9].map((z) => {
        const front = kit.square({ z: z + ((1 + Math.abs(z)) / 1e5) * 1.5, tint: 0x00ff00 });
        kit.show([front, kit.square({ z })], { order: 'depth' });
        return kit.colorAt(10, 10);
      }),
    );
    expect(new Set(colors)).toEqual(new Set(['00ff00']));
  });

  test('only an occluded layer is hidden by a depth layer, and only where it is behind', async () => {
    const colors = await inPage(() => {
      const wall = kit.fill(kit.batcher.layer({ order: 'depth' }), [kit.square({ z: 5 })]);
      return [{ occluded: true, z: 4 }, { occluded: true, z: 6 }, { z: 4 }].map(({ occluded, z }) => {
        const smoke = kit.fill(kit.batcher.layer({ order: 'sorted', occluded }), [kit.square({ z, tint: 0xff0000 })]);
        kit.capture(() => [wall, smoke].forEach((layer) => layer.render()));
        return kit.colorAt(10, 10);
      });
    });
    expect(colors).toEqual(['ffffff', 'ff0000', 'ff0000']);
  });
});

describe('a texture', () => {
  test('keeps its frames, and its sprites their size, when its picture changes resolution', async () => {
    const colors = await inPage(() => {
      const texture = kit.batcher.texture(kit.paint(['#f00', '#0f0']), { width: 20, height: 10, filter: 'nearest' });
      const layer = kit.fill(kit.batcher.layer(), [new kit.Sprite(texture.frame(10, 0, 10, 10), { x: 5, y: 5 })]);
      const look = () => (kit.capture(() => layer.render(), 0), [2, 9, 10].map((x) => kit.colorAt(x, 5)));
      const before = look();
      texture.update(kit.paint(['#f00', '#f00', '#00f', '#fff']));
      return [before, look()];
    });
    expect(colors).toEqual([
      ['00ff00', '00ff00', '000000'],
      ['0000ff', 'ffffff', '000000'],
    ]);
  });

  test('looks the same from every kind of source, even one closed at once', async () => {
    const colors = await inPage(async () => {
      const canvas = kit.paint(['#ff000080']);
      const image = Object.assign(new Image(50, 50), { src: URL.createObjectURL(await canvas.convertToBlob()) });
      await image.decode();
      const bitmaps = [await createImageBitmap(canvas), await createImageBitmap(image, { premultiplyAlpha: 'none' })];
      const sources = [canvas, image, canvas.getContext('2d')!.getImageData(0, 0, 1, 1), ...bitmaps];
      const textures = sources.map((source) => kit.batcher.texture(source));
      for (const bitmap of bitmaps) bitmap.close();
      return textures.map((texture) => {
        kit.show([kit.square({ frame: texture.frame() })]);
        return `${texture.width} ${kit.colorAt(10, 10)}`;
      });
    });
    expect(colors).toEqual(Array(5).fill('1 800000'));
  });

  test('changes its picture with each change of filtering', async () => {
    const changed = await inPage(() => {
      const texture = kit.batcher.texture(kit.randomScene({ seed: 4, blends: [], textures: 1 }).pictures[0]);
      const list = [new kit.Sprite(texture.frame(), { x: 80, y: 60, scaleX: 8, scaleY: 0.35, rotation: 0.2 })];
      const steps = [
        { mipmaps: 'nearest' },
        { mipmaps: 'linear' },
        { anisotropy: 999 },
        { anisotropy: 1 },
        { filter: 'nearest' },
      ] as const;
      return steps.map((step) => {
        const before = kit.show(list);
        texture.setFiltering(step);
        return kit.differences(kit.show(list), before) > 20;
      });
    });
    expect(changed).toEqual([true, true, true, true, true]);
  });

  test('is cut into a grid within its margin', async () => {
    const corners = await inPage(() =>
      kit.batcher
        .texture(new ImageData(15, 9))
        .grid(3, 2, 1, 2)
        .map(({ x, y }) => `${x},${y}`),
    );
    expect(corners).toEqual(['2,2', '6,2', '10,2', '2,5', '6,5', '10,5']);
  });

  test('larger than a canvas on iOS is copied whole, through none that large', async () => {
    const { colors, largest } = await inPage(async () => {
      const picture = new ImageData(8192, 2050);
      for (const [i, y] of [2047, 2048, 2049].entries())
        picture.data.fill(255, (y * 8192 + 8191) * 4 + i, (y + 1) * 8192 * 4);
      const canvases: HTMLCanvasElement[] = [];
      const create = document.createElement.bind(document);
      Object.assign(document, { createElement: () => canvases[canvases.push(create('canvas')) - 1] });
      const textures = [picture, await createImageBitmap(picture)].map((source) => kit.batcher.texture(source));
      Reflect.deleteProperty(document, 'createElement');
      const largest = Math.max(...canvases.map(({ width, height }) => width * height));
      const colors = textures.flatMap((texture) => {
        const seen = [2047, 2048, 2049].map(
          (y) => (kit.show([kit.square({ frame: texture.frame(8191, y, 1, 1) })]), kit.colorAt(10, 10)),
        );
        texture.dispose();
        return seen;
      });
      return { colors, largest };
    });
    expect(colors).toEqual(['ffffff', '00ffff', '0000ff', 'ffffff', '00ffff', '0000ff']);
    expect(largest).toBe(4096 * 4096);
  });

  test('is cut into a grid row by row, and may have thousands of frames', async () => {
    const result = await inPage(() => {
      const sheet = kit.batcher.texture(kit.paint(['#f00', '#0f0'], ['#00f', '#ff0']), {
        width: 299,
        height: 299,
        filter: 'nearest',
      });
      const frames = sheet.grid(2, 2, 1);
      const corners = [0, 99, 9900, 9999].map(
        (i) => (kit.show([kit.square({ frame: frames[i] })]), kit.colorAt(10, 10)),
      );
      return { count: frames.length, corners, reused: sheet.frame(3, 0, 2, 2) === frames[1] };
    });
    expect(result).toEqual({ count: 10_000, corners: ['ff0000', '00ff00', '0000ff', 'ffff00'], reused: true });
  });
});

import { Batcher, Camera, Sprite } from 'cvarcade/sprites';
import { createAtlas, createCanvas, HEIGHT, RECTANGLES, WIDTH, type Contender, type Scene } from './scene.ts';

function setUp(scene: Scene) {
  const batcher = new Batcher(createCanvas());
  const atlas = batcher.texture(createAtlas());
  const frames = RECTANGLES.map((rectangle) => atlas.frame(...rectangle));
  const layers = scene.map(() => batcher.layer());
  const templates = scene.map(({ anchorX, anchorY }) => new Sprite(frames[0], { anchorX, anchorY }));
  const camera = new Camera(WIDTH, HEIGHT);
  const render = () => {
    batcher.resetStats();
    batcher.clearCanvas();
    for (const layer of layers) {
      layer.end();
      layer.render(camera);
    }
  };
  return { gl: batcher.gl, frames, layers, templates, render };
}

/** One `Sprite` a layer, changed and drawn again. */
export function draw(scene: Scene): Contender {
  const { gl, frames, layers, templates, render } = setUp(scene);
  return {
    gl,
    update({ count, x, y, rotation, tint, frame, scale }, index) {
      const [layer, sprite] = [layers[index], templates[index]];
      layer.begin();
      for (let i = 0; i < count; i++) {
        sprite.frame = frames[frame[i]];
        sprite.x = x[i];
        sprite.y = y[i];
        sprite.rotation = rotation[i];
        sprite.tint = tint[i];
        if (scale) sprite.scaleX = sprite.scaleY = scale[i];
        layer.draw(sprite);
      }
    },
    render,
  };
}

/** A `Sprite` for each, told only what has changed, as the peers' are. */
export function kept(scene: Scene): Contender {
  const { gl, frames, layers, render } = setUp(scene);
  const lists = scene.map(({ tint, frame, scale, anchorX, anchorY }) =>
    Array.from(
      tint,
      (tint, i) => new Sprite(frames[frame[i]], { tint, anchorX, anchorY, scaleX: scale?.[i], scaleY: scale?.[i] }),
    ),
  );
  return {
    gl,
    update({ count, x, y, rotation }, index) {
      const [layer, sprites] = [layers[index], lists[index]];
      layer.begin();
      for (let i = 0; i < count; i++) {
        const sprite = sprites[i];
        sprite.x = x[i];
        sprite.y = y[i];
        sprite.rotation = rotation[i];
        layer.draw(sprite);
      }
    },
    render,
  };
}

export function bulk(scene: Scene): Contender {
  const { gl, frames, layers, templates, render } = setUp(scene);
  const arrays = scene.map(({ x, y, rotation, tint, frame, scale }) => ({
    x,
    y,
    rotation,
    tint,
    frame,
    frames,
    scaleX: scale,
    scaleY: scale,
  }));
  return {
    gl,
    update(_, index) {
      layers[index].begin();
      layers[index].drawMany(templates[index], arrays[index]);
    },
    render,
  };
}

/** Uploads 32 bytes a sprite, and neither fills them in nor draws them. */
export function floor(scene: Scene): Contender {
  const gl = createCanvas().getContext('webgl2')!;
  const rows = Math.ceil(scene.reduce((sum, { count }) => sum + count * 2, 0) / 1024);
  const words = new Int32Array(rows * 1024 * 4).fill(1);
  gl.bindTexture(gl.TEXTURE_2D, gl.createTexture());
  gl.texStorage2D(gl.TEXTURE_2D, 1, gl.RGBA32I, 1024, rows);
  return {
    gl,
    update() {},
    render: () => gl.texSubImage2D(gl.TEXTURE_2D, 0, 0, 0, 1024, rows, gl.RGBA_INTEGER, gl.INT, words),
  };
}

import { Batcher, Camera, Sprite } from 'cvarcade/sprites';
import { createCanvas, createPicture, HEIGHT, WIDTH, type Contender, type Scene } from './scene.ts';

function setUp() {
  const batcher = new Batcher(createCanvas());
  const layer = batcher.layer();
  const camera = new Camera(WIDTH, HEIGHT);
  const sprite = new Sprite(batcher.texture(createPicture()).frame());
  const render = () => {
    layer.end();
    batcher.resetStats();
    batcher.clearCanvas();
    layer.render(camera);
  };
  return { gl: batcher.gl, layer, sprite, render };
}

export function draw({ count, x, y, rotation, tint }: Scene): Contender {
  const { gl, layer, sprite, render } = setUp();
  return {
    gl,
    update() {
      layer.begin();
      for (let i = 0; i < count; i++) {
        sprite.x = x[i];
        sprite.y = y[i];
        sprite.rotation = rotation[i];
        sprite.tint = tint[i];
        layer.draw(sprite);
      }
    },
    render,
  };
}

export function bulk(scene: Scene): Contender {
  const { gl, layer, sprite, render } = setUp();
  return {
    gl,
    update() {
      layer.begin();
      layer.drawMany(sprite, scene);
    },
    render,
  };
}

/** Uploads 32 bytes a sprite, and neither fills them in nor draws them. */
export function floor({ count }: Scene): Contender {
  const gl = createCanvas().getContext('webgl2')!;
  const rows = Math.ceil(count / 1024);
  const words = new Int32Array(rows * 2048 * 4).fill(1);
  gl.bindTexture(gl.TEXTURE_2D, gl.createTexture());
  gl.texStorage2D(gl.TEXTURE_2D, 1, gl.RGBA32I, 2048, rows);
  return {
    gl,
    update() {},
    render: () => gl.texSubImage2D(gl.TEXTURE_2D, 0, 0, 0, 2048, rows, gl.RGBA_INTEGER, gl.INT, words),
  };
}

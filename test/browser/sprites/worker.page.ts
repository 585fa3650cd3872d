// A worker that draws one green sprite, and posts the pixel that it made.
import { Batcher, Sprite } from 'cvarcade/sprites';

const batcher = new Batcher(new OffscreenCanvas(1, 1));
const texture = batcher.texture(new ImageData(Uint8ClampedArray.of(0, 255, 0, 255), 1));
const layer = batcher.layer();
batcher.clearCanvas();
layer.begin();
layer.draw(new Sprite(texture.frame(), { x: 0.5, y: 0.5 }));
layer.end();
layer.render();

const { gl } = batcher;
const pixel = new Uint8Array(4);
gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, pixel);
postMessage([...pixel]);

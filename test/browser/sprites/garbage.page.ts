// A frame that uses every path of the batcher, from more call sites than V8 will inline.
import { Batcher, Camera, Sprite, type Layer } from 'cvarcade/sprites';

const CALL_SITES = 40;
const batcher = new Batcher(new OffscreenCanvas(16, 16));
const frames = Array.from({ length: 20 }, () => batcher.texture(new ImageData(2, 2)).frame());
const camera = new Camera(640, 480);
const sprite = new Sprite(frames[0]);
const numbers = Float32Array.from({ length: 64 }, (_, i) => (i * 0.618) % 1);
const swarm = { x: numbers, y: numbers, rotation: numbers, tint: new Uint32Array(64).fill(0xffffffff) };
const everything = {
  ...swarm,
  z: numbers,
  scaleX: numbers,
  alpha: numbers,
  hue: numbers,
  frames,
  frame: new Uint16Array(64),
};
const layers = (['submitted', 'depth', 'sorted'] as const).map((order) => batcher.layer({ order }));
const swarmLayer = batcher.layer();
const plain = new Sprite(frames[0]);

const callSite = (_: unknown, site: number) => `
  sprite.x = sprite.z = numbers[(tick + ${site}) & 63] * 640;
  sprite.rotation = sprite.alpha = sprite.hue = sprite.anchorX = numbers[${site}];
  sprite.frame = frames[${site % frames.length}];
  sprite.blend = '${site === 30 ? 'multiply' : site % 2 ? 'add' : 'normal'}';
  layer.draw(sprite);`;
// oxlint-disable-next-line typescript/no-implied-eval -- the alternative is to write out forty call sites.
const drawAll = new Function(
  'layer',
  'sprite',
  'frames',
  'numbers',
  'tick',
  Array.from({ length: CALL_SITES }, callSite).join(''),
);

function fill(layer: Layer, tick: number) {
  layer.begin();
  drawAll(layer, sprite, frames, numbers, tick);
  layer.drawMany(sprite, everything, 32 + (tick & 31));
  layer.end();
}

function frame(tick: number) {
  camera.x = camera.rotation = numbers[tick & 63];
  batcher.resetStats();
  batcher.clearCanvas(0x123456);
  for (let i = 0; i < layers.length; i++) {
    fill(layers[i], tick);
    layers[i].render(camera);
  }
  swarmLayer.begin();
  swarmLayer.drawMany(plain, swarm);
  swarmLayer.end();
  swarmLayer.render(camera);
}

export const kept: unknown[] = [null];

/** With `litter`, each frame also allocates an array of that many numbers, to show that the measurement sees it. */
export function playFrames(count: number, litter: number) {
  for (let tick = 0; tick < count; tick++) {
    frame(tick);
    if (litter) kept[0] = Array(litter);
  }
}

// What the tests use inside the page, as the global `kit`.
import { Sheet } from 'cvarcade/sheets';
import * as sprites from 'cvarcade/sprites';
import { Batcher, Camera, Sprite, type Layer, type LayerOptions } from 'cvarcade/sprites';
import { seededRandom } from '../../support/random.ts';
import { createReference } from './reference.ts';
import { HEIGHT, randomScene, WIDTH, type Scene } from './scenes.ts';

const BACKGROUND = 0x607080;

// One canvas serves most tests, since a browser keeps only a few contexts.
const shared = new OffscreenCanvas(WIDTH, HEIGHT).getContext('webgl2', { antialias: false })!;
const batcher = new Batcher(shared);
const drawReference = createReference(shared);

/** A picture from rows of CSS colours. */
function paint(...rows: string[][]) {
  const canvas = new OffscreenCanvas(rows[0].length, rows.length);
  const context = canvas.getContext('2d')!;
  for (const [y, row] of rows.entries()) {
    for (const [x, color] of row.entries()) Object.assign(context, { fillStyle: color }).fillRect(x, y, 1, 1);
  }
  return canvas;
}

function fill(layer: Layer, list: Sprite[]) {
  layer.begin();
  for (const sprite of list) layer.draw(sprite);
  layer.end();
  return layer;
}

function pixels(gl = shared) {
  const data = new Uint8Array(gl.drawingBufferWidth * gl.drawingBufferHeight * 4);
  gl.readPixels(0, 0, gl.drawingBufferWidth, gl.drawingBufferHeight, gl.RGBA, gl.UNSIGNED_BYTE, data);
  return data;
}

/** The colour at a pixel, counted from the top left, as "rrggbb". */
function colorAt(x: number, y: number, gl = shared) {
  const at = ((gl.drawingBufferHeight - 1 - y) * gl.drawingBufferWidth + x) * 4;
  return Array.from(pixels(gl).subarray(at, at + 3), (byte) => byte.toString(16).padStart(2, '0')).join('');
}

/** How many pixels differ in red, green or blue by more than the tolerance. */
function differences(a: Uint8Array, b: Uint8Array, tolerance = 0) {
  const differs = (at: number) => Math.abs(a[at] - b[at]) > tolerance;
  let count = 0;
  for (let at = 0; at < a.length; at += 4) if (differs(at) || differs(at + 1) || differs(at + 2)) count++;
  return count;
}

/** Starts a frame on the shared canvas, runs the drawing, and returns the picture. */
function capture(draw: () => void, background = BACKGROUND) {
  batcher.resetStats();
  batcher.clearCanvas(background);
  draw();
  const error = shared.getError();
  if (error) throw new Error(`WebGL error ${error}`);
  return pixels();
}

/** Draws sprites on black, in a layer of their own. */
const show = (list: Sprite[], options?: LayerOptions, camera?: Camera) =>
  capture(() => fill(batcher.layer(options), list).render(camera), 0);

function build(scene: Scene, owner = batcher) {
  const textures = scene.pictures.map((picture) => owner.texture(picture));
  return {
    list: scene.sprites.map(
      ({ picture, rectangle, values }) => new Sprite(textures[picture].frame(...rectangle), values),
    ),
    camera: Object.assign(new Camera(WIDTH, HEIGHT), scene.camera),
  };
}

/** The message of the error that a piece of work throws. */
function failure(work: () => unknown) {
  try {
    work();
    return 'nothing was thrown';
  } catch (error) {
    return (error as Error).message;
  }
}

const white = batcher.texture(paint(['#fff'])).frame();
/** A plain square of 10 pixels, centred on (10, 10) unless moved. */
const square = (values?: Partial<Sprite>) => new Sprite(white, { x: 10, y: 10, scaleX: 10, scaleY: 10, ...values });

const tools = {
  ...sprites,
  Sheet,
  gl: shared,
  batcher,
  drawReference,
  randomScene,
  seededRandom,
  build,
  paint,
  square,
  fill,
  capture,
  show,
  pixels,
  colorAt,
  differences,
  failure,
};
Object.assign(globalThis, { kit: tools });

declare global {
  const kit: typeof tools;
}

import { bulk, draw, floor, kept } from './ours.ts';
import { particleContainer, particleContainerAllDynamic, phaser, pixiSprite } from './peers.ts';
import { createScene, HEIGHT, step, WIDTH, type Contender, type Scene, type SceneName } from './scene.ts';

export { mixedBlendDraws } from './mixed-blend.ts';

const CONTENDERS = {
  floor,
  draw,
  kept,
  bulk,
  particleContainer,
  particleContainerAllDynamic,
  pixiSprite,
  phaser,
};
/** A game draws frame after frame, so each turn starts with one that is not timed and warms the caches. */
const FRAMES_PER_TURN = 3;
/** The mean difference in a colour channel, out of 255, above which two contenders are not drawing the same scene. */
const SAME_PICTURE = 2;

interface Entry extends Contender {
  name: string;
  scene: Scene;
  mainThread: number[];
  whole: number[];
}

export interface Plan {
  sprites: number;
  /** Each contender warms up for so many frames or milliseconds, whichever ends first. */
  warmUp: { frames: number; ms: number };
  /** Rounds go on until there have been so many, and so many milliseconds have passed. */
  rounds: { count: number; ms: number };
}

/** The milliseconds of every timed frame of each contender: on the main thread, and until the GPU has finished. */
export async function race(sceneName: SceneName, plan: Plan, names = Object.keys(CONTENDERS)) {
  const entries: Entry[] = [];
  for (const name of names) {
    const scene = createScene(sceneName, plan.sprites);
    entries.push({ name, scene, mainThread: [], whole: [], ...(await CONTENDERS[name](scene)) });
  }
  for (const entry of entries) await warmUp(entry, plan.warmUp);
  const end = performance.now() + plan.rounds.ms;
  for (let round = 0; round < plan.rounds.count || performance.now() < end; round++) {
    // The order changes each round, so that nobody always inherits the same neighbour's garbage.
    for (const entry of round % 2 ? entries.toReversed() : entries) {
      for (let frame = 0; frame < FRAMES_PER_TURN; frame++) await play(entry, frame > 0);
    }
  }
  checkPictures(entries.filter(({ name }) => name !== 'floor'));
  const samples = (times: 'mainThread' | 'whole') =>
    Object.fromEntries(entries.map((entry) => [entry.name, entry[times]]));
  const { gl } = entries[0];
  const renderer: string = gl.getParameter(gl.getExtension('WEBGL_debug_renderer_info')!.UNMASKED_RENDERER_WEBGL);
  return { renderer, mainThread: samples('mainThread'), whole: samples('whole') };
}

/** Whole frames. None is rasterised, or this would take many minutes. */
async function warmUp(entry: Entry, { frames, ms }: Plan['warmUp']) {
  const end = performance.now() + ms;
  Object.assign(entry.gl, { drawElements() {} });
  for (let frame = 0; frame < frames; frame++) {
    // Out of time, it still simulates, so that all have the same scene.
    if (performance.now() < end) await play(entry, false);
    else entry.scene.forEach(step);
  }
  Reflect.deleteProperty(entry.gl, 'drawElements');
}

function submit(entry: Entry) {
  for (const [index, swarm] of entry.scene.entries()) {
    step(swarm);
    entry.update(swarm, index);
  }
  entry.render();
}

async function play(entry: Entry, timed: boolean) {
  await scheduler.postTask(() => {});
  const start = performance.now();
  submit(entry);
  const submitted = performance.now();
  readPixels(entry, 1, 1);
  if (!timed) return;
  entry.whole.push(performance.now() - start);
  entry.mainThread.push(submitted - start);
}

function readPixels({ gl }: Contender, width: number, height: number) {
  const pixels = new Uint8Array(width * height * 4);
  gl.readPixels(0, 0, width, height, gl.RGBA, gl.UNSIGNED_BYTE, pixels);
  return pixels;
}

function checkPictures(entries: Entry[]) {
  const pictures = entries.map((entry) => (submit(entry), readPixels(entry, WIDTH, HEIGHT)));
  const distance = (a: Uint8Array, b: Uint8Array) =>
    a.reduce((sum, value, i) => (i % 4 === 3 ? sum : sum + Math.abs(value - b[i])), 0) / (WIDTH * HEIGHT * 3);
  const [ours] = pictures;
  if (distance(ours, new Uint8Array(ours.length)) < SAME_PICTURE * 10) throw new Error('The scene is blank.');
  for (const [i, { name }] of entries.entries()) {
    const difference = distance(ours, pictures[i]);
    if (difference > SAME_PICTURE) throw new Error(`The picture of ${name} differs from ours by ${difference}.`);
  }
}

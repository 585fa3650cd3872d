import { createScalability } from 'cvarcade';
import { attachPixi } from 'cvarcade/pixi';
import { attachThree } from 'cvarcade/three';
import * as PIXI from 'pixi.js';
import * as THREE from 'three';

export { PIXI, THREE };
export const warnings: string[] = [];
const logger = { info() {}, warn: (line: string) => warnings.push(line), error: console.error };
export const quality = createScalability({ id: 'loops', store: false, logger, device: { renderer: 'RTX 4090' } });

let events = '';
export const note = (event: string) => void (events += event);
const noteDraw = () => note('d');
quality.frames.watch({ begin: () => note('b'), end: () => note('e') });

/** What happens in the next `ms`: `b` and `e` for each frame's beginning and end, and `d` for each draw. */
export async function eventsIn(ms: number, work = () => {}) {
  events = '';
  work();
  await clock.advance(ms);
  return events;
}

/** Lets the loop settle, caps it, and reports the second that follows the first. */
export async function underCap(maxFps: number) {
  await clock.advance(300);
  quality.cvar('t.MaxFPS').set(maxFps);
  await clock.advance(1000);
  return eventsIn(1000);
}

export const games = {
  three() {
    const renderer = new THREE.WebGLRenderer();
    renderer.setSize(16, 16);
    const [scene, camera] = [Object.assign(new THREE.Scene(), { onAfterRender: noteDraw }), new THREE.Camera()];
    return { renderer, attach: () => attachThree(quality, renderer), draw: () => renderer.render(scene, camera) };
  },
  async pixi() {
    const app = new PIXI.Application();
    await app.init({ width: 16, height: 16, autoStart: false });
    app.renderer.runners.postrender.add({ postrender: noteDraw });
    return { app, attach: () => attachPixi(quality, app), draw: () => app.render() };
  },
};

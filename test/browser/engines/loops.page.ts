import { createScalability } from 'cvarcade';
import { attachPixi } from 'cvarcade/pixi';
import { attachThree } from 'cvarcade/three';
import * as PIXI from 'pixi.js';
import * as THREE from 'three';

const warnings: string[] = [];
const logger = { info() {}, warn: (line: string) => warnings.push(line), error: console.error };
const quality = createScalability({ id: 'loops', store: false, logger, device: { renderer: 'RTX 4090' } });
/** `b` and `e` for each frame's beginning and end, and `d` for each draw. */
const log = { events: '', drawTimes: [] as number[] };
quality.runtime.frames.watch({ begin: () => (log.events += 'b'), end: () => (log.events += 'e') });

function noteDraw() {
  log.events += 'd';
  log.drawTimes.push(performance.now());
}

function threeGame() {
  const renderer = new THREE.WebGLRenderer();
  renderer.setSize(16, 16);
  const [scene, camera] = [Object.assign(new THREE.Scene(), { onAfterRender: noteDraw }), new THREE.Camera()];
  return { renderer, scene, attach: () => attachThree(quality, renderer), draw: () => renderer.render(scene, camera) };
}

async function pixiGame(options = {}) {
  const app = new PIXI.Application();
  await app.init({ width: 16, height: 16, autoStart: false, ...options });
  app.renderer.runners.postrender.add({ postrender: noteDraw });
  return { app, attach: () => attachPixi(quality, app), draw: () => app.render() };
}

/** Resolves once there have been this many more draws. */
function draws(count: number) {
  const wanted = log.drawTimes.length + count;
  return new Promise<void>((done) => {
    const timer = setInterval(() => log.drawTimes.length >= wanted && done(clearInterval(timer)), 5);
  });
}

/** Lets the loop settle, caps it, and reports the draws that follow. */
async function underCap(maxFps: number, count = 6) {
  await draws(15);
  await quality.runtime.send({ type: 'write', layer: 'console', values: { 't.MaxFPS': maxFps } });
  await draws(2);
  Object.assign(log, { events: '', drawTimes: [] });
  await draws(count);
  return { events: log.events, span: log.drawTimes[count - 1] - log.drawTimes[0] };
}

Object.assign(window, { THREE, PIXI, quality, log, warnings, threeGame, pixiGame, draws, underCap });

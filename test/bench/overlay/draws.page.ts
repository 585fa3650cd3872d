// A game of 2,000 draws a frame: bare WebGL calls, the worst case for anything that counts them, or `?three` meshes.
import { createScalability } from 'cvarcade';
import * as THREE from 'three';
import { createGl } from '../../browser/overlay/webgl.ts';

const DRAWS = 2000;

function bareCalls(canvas: HTMLCanvasElement) {
  const gl = createGl(canvas);
  const shift = gl.getUniformLocation(gl.getParameter(gl.CURRENT_PROGRAM), 'shift');
  return () => {
    gl.clear(gl.COLOR_BUFFER_BIT);
    for (let draw = 0; draw < DRAWS; draw++) {
      gl.uniform2f(shift, draw & 1, 0);
      gl.drawArrays(gl.TRIANGLES, 0, 3);
    }
  };
}

function threeMeshes(canvas: HTMLCanvasElement) {
  const renderer = new THREE.WebGLRenderer({ canvas });
  const [quad, material] = [new THREE.PlaneGeometry(0.01, 0.01), new THREE.MeshBasicMaterial()];
  const [scene, camera] = [new THREE.Scene(), new THREE.OrthographicCamera()];
  for (let draw = 0; draw < DRAWS; draw++) {
    scene.add(new THREE.Mesh(quad, material).translateX(draw / DRAWS).translateZ(-1));
  }
  return () => renderer.render(scene, camera);
}

const canvas = document.body.appendChild(document.createElement('canvas'));
const render = location.search === '?three' ? threeMeshes(canvas) : bareCalls(canvas);
const quality = createScalability({ id: 'bench', logger: false });
const run = { left: 0, litter: 0, kept: undefined as unknown, done() {} };

function drawScene() {
  render();
  if (run.litter) run.kept = Array(run.litter);
}

function frame() {
  if (--run.left) requestAnimationFrame(frame);
  quality.beginFrame();
  drawScene();
  quality.endFrame();
  if (!run.left) run.done();
}

/** `litter` makes each frame allocate an array of that many 4-byte slots, to prove the heap profiler. */
export const play = (frames: number, litter = 0) =>
  new Promise<void>((done) => {
    Object.assign(run, { left: frames, litter, done });
    requestAnimationFrame(frame);
  });

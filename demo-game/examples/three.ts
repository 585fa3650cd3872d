import { createScalability } from 'cvarcade';
import { mountOverlay } from 'cvarcade/overlay';
import { attachThree } from 'cvarcade/three';
import { PerspectiveCamera, WebGLRenderer } from 'three';
import { addControls, drawnSize } from './controls.ts';
import { createGarden } from './garden.ts';

// Before the context is made, so that the HUD counts all of its memory.
if (import.meta.env.DEV) mountOverlay();

const renderer = new URLSearchParams(location.search).has('webgpu')
  ? await new (await import('three/webgpu')).WebGPURenderer({ antialias: true }).init()
  : new WebGLRenderer({ antialias: true });
renderer.shadowMap.enabled = true;
document.body.prepend(renderer.domElement);

// The adapter's own levels leave a game whole from High up. These keep something back for Epic.
const config = `[EffectsQuality@2]
r.DetailMode=1
[ShadowQuality@2]
r.Shadow.MaxResolution=2048`;

const quality = createScalability({ id: 'cvarcade-three', config, development: import.meta.env.DEV });
const adapter = attachThree(quality, renderer);

const scene = createGarden(adapter);
const camera = new PerspectiveCamera(45, 1, 0.5, 90);

function resize(): void {
  renderer.setPixelRatio(devicePixelRatio);
  renderer.setSize(innerWidth, innerHeight);
  camera.aspect = innerWidth / innerHeight;
  camera.updateProjectionMatrix();
}
addEventListener('resize', resize);
resize();

let drawn = '';
void renderer.setAnimationLoop((now) => {
  camera.position.setFromCylindricalCoords(15, now / 12_000, 5);
  camera.lookAt(0, 1.5, 0);
  renderer.render(scene, camera);
  const { render } = renderer.info;
  drawn = `${'drawCalls' in render ? render.drawCalls : render.calls} draws, ${render.triangles} triangles`;
});

addControls(quality, () => `${drawnSize(quality)}, ${drawn}`);

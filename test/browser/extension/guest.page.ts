// A game that has never heard of cvarcade, but for `?own`. `?devtools` installs the engines' own hooks first.
import { realSizeOf } from '../engines/picture.ts';

const query = new URLSearchParams(location.search);
export const heard: string[] = [];
if (query.has('devtools')) {
  const hook = new EventTarget();
  hook.addEventListener('observe', (event) => (event as CustomEvent).detail.domElement && heard.push('three'));
  Object.assign(window, { __THREE_DEVTOOLS__: hook, __PIXI_APP_INIT__: () => heard.push('pixi') });
}

function startBare() {
  const canvas = document.body.appendChild(
    Object.assign(document.createElement('canvas'), { width: 200, height: 100 }),
  );
  const gl = canvas.getContext('webgl2')!;
  const ANISOTROPY = gl.getExtension('EXT_texture_filter_anisotropic')!.TEXTURE_MAX_ANISOTROPY_EXT;
  gl.bindTexture(gl.TEXTURE_2D, gl.createTexture());
  gl.texParameterf(gl.TEXTURE_2D, ANISOTROPY, 8);
  const render = () => (gl.clear(gl.COLOR_BUFFER_BIT), requestAnimationFrame(render));
  render();
  return {
    renderer: { render },
    read: () => ({
      width: realSizeOf(canvas).width,
      anisotropy: gl.getTexParameter(gl.TEXTURE_2D, ANISOTROPY),
      hasSamples: gl.getContextAttributes()!.antialias,
    }),
  };
}

async function startPixi() {
  const { Application, Graphics } = await import('pixi.js');
  // As React's strict mode leaves one.
  if (query.has('remounted')) {
    const first = new Application();
    await first.init({ width: 1, height: 1, preference: 'webgl' });
    first.destroy();
    Object.assign(window, { first });
  }
  const app = new Application();
  await app.init({ width: 200, height: 100, preference: 'webgl' });
  app.stage.addChild(new Graphics().circle(50, 50, 40).fill('red'));
  document.body.append(app.canvas);
  return { renderer: app.renderer, read: () => ({ width: realSizeOf(app.canvas).width }) };
}

async function startThree() {
  const THREE = await import('three');
  const renderer = new THREE.WebGLRenderer();
  renderer.setSize(200, 100);
  renderer.shadowMap.enabled = true;
  document.body.append(renderer.domElement);
  const box = Object.assign(new THREE.Mesh(new THREE.BoxGeometry(), new THREE.MeshLambertMaterial()), {
    castShadow: true,
    receiveShadow: true,
  });
  const scene = new THREE.Scene().add(box, Object.assign(new THREE.DirectionalLight(), { castShadow: true }));
  const camera = new THREE.PerspectiveCamera();
  camera.position.z = 4;
  renderer.info.autoReset = false;
  renderer.setAnimationLoop(() => (renderer.info.reset(), renderer.render(scene, camera)));
  return {
    renderer,
    read: () => ({ width: realSizeOf(renderer.domElement).width, draws: renderer.info.render.calls }),
  };
}

const { renderer, read } = query.has('bare') ? startBare() : await (query.has('pixi') ? startPixi() : startThree());
const ownRender = renderer.render;
if (query.has('own')) {
  const { createScalability } = await import('../../../core/index.ts');
  createScalability({ id: 'own', store: false, devtools: query.get('own') !== 'hidden' });
}

export const figures = () => ({ ...read(), isUntouched: renderer.render === ownRender });
export const gameIds = () => [...globalThis[Symbol.for('cvarcade.games')].games].map(({ id }) => id);

// Small games that each do one thing that real games do, to be drawn with and without the adapter.
import { createScalability } from 'cvarcade';
import { attachThree } from 'cvarcade/three';
import * as THREE from 'three';
import { CSM } from 'three/examples/jsm/csm/CSM.js';
import { Lensflare, LensflareElement } from 'three/examples/jsm/objects/Lensflare.js';
import { Reflector } from 'three/examples/jsm/objects/Reflector.js';
import { EffectComposer } from 'three/examples/jsm/postprocessing/EffectComposer.js';
import { RenderPass } from 'three/examples/jsm/postprocessing/RenderPass.js';
import { findContext } from '../../../core/webgl/index.ts';
import { pictureOf } from './picture.ts';

export { attachThree, pictureOf, THREE };

const SIZE = 96;
const isOld = Number(THREE.REVISION) < 155;
/** Lights were π times as bright before r155. */
const lux = (intensity: number) => (isOld ? intensity / Math.PI : intensity);
const asColour = (texture) => Object.assign(texture, isOld ? { encoding: 3001 } : { colorSpace: 'srgb' });
export const flat = (options) => new THREE.MeshBasicMaterial(options);

function put(parent, geometry, material, x = 0, y = 0, z = 0) {
  const mesh = new THREE.Mesh(geometry, material);
  mesh.position.set(x, y, z);
  parent.add(mesh);
  return mesh;
}

export function painted(size: number, colour: string, canvas = document.createElement('canvas')) {
  const pen = Object.assign(canvas, { width: size, height: size }).getContext('2d')!;
  pen.fillStyle = colour;
  pen.fillRect(0, 0, size, size);
  return canvas;
}

function striped(size: number) {
  const canvas = painted(size, '#000');
  const pen = canvas.getContext('2d')!;
  pen.fillStyle = '#fff';
  for (let x = 0; x < size; x += 2) pen.fillRect(x, 0, 1, size);
  return canvas;
}

/** Fills the view, or one half of it. */
export const card = (scene, material, side = 0) =>
  put(scene, new THREE.PlaneGeometry(side ? 6 : 12, 12), material, side * 3, 0, -10);
const shader = (body: string, uniforms = {}, head = '') =>
  new THREE.ShaderMaterial({ uniforms, fragmentShader: `${head}\nvoid main() { ${body} }` });

function sunlitGround({ scene, camera, renderer }, light = new THREE.DirectionalLight('white', lux(3))) {
  renderer.shadowMap.enabled = true;
  const ground = put(
    scene,
    new THREE.PlaneGeometry(200, 200).rotateX(-Math.PI / 2),
    new THREE.MeshStandardMaterial({ side: THREE.DoubleSide }),
  );
  ground.castShadow = ground.receiveShadow = light.castShadow = true;
  camera.position.set(0, 8, 0.01);
  camera.lookAt(0, 0, 0);
  scene.add(light);
  return { ground, light };
}

function lowSun(game) {
  const { light } = sunlitGround(game);
  light.position.set(0, 50, 150);
  light.shadow.mapSize.set(4096, 4096);
  light.shadow.bias = -0.001;
  Object.assign(light.shadow.camera, { left: -150, right: 150, top: 150, bottom: -150 });
  return light;
}

/** A slab that shades the middle of the view from outside it. */
function shade(game, light?) {
  const made = sunlitGround(game, light);
  made.ground.castShadow = false;
  made.light.position.set(0, 20, 0.01);
  made.light.shadow.mapSize.set(1280, 1280);
  put(game.scene, new THREE.BoxGeometry(2, 0.2, 2), flat({}), 0, 10, 0).rotateY(0.3).castShadow = true;
  return made.light;
}

function dome(radius: number, colour: string) {
  return put(new THREE.Group(), new THREE.SphereGeometry(radius), flat({ color: colour, side: THREE.BackSide }));
}

function lodWith({ scene }, second) {
  const lod = new THREE.LOD().addLevel(new THREE.Mesh(new THREE.SphereGeometry(4), flat({ color: 'red' })), 0);
  scene.add(lod.addLevel(second, 60).translateZ(-10));
}

function points({ scene }, material) {
  const geometry = new THREE.BufferGeometry().setFromPoints([new THREE.Vector3(0, 0, -10)]);
  scene.add(new THREE.Points(geometry, material));
}

export function throughComposer({ renderer, scene, camera }) {
  const composer = new EffectComposer(renderer);
  composer.addPass(new RenderPass(scene, camera));
  composer.addPass(composer.copyPass);
  return composer;
}

/** Each sets a game up, and may return how it draws. `attach` comes first unless the game calls it itself. */
const GAMES = {
  'a sky dome': ({ scene }) => void scene.add(dome(900, 'skyblue')),
  'fog over the track ahead'({ scene }) {
    scene.fog = new THREE.Fog('white', 5, 20);
    card(scene, flat({ color: 'green' }));
  },
  'an environment bake'({ scene, renderer }) {
    const studio = new THREE.Scene().add(dome(80, 'white'));
    scene.environment = new THREE.PMREMGenerator(renderer).fromScene(studio, 0, 0.1, 100).texture;
    put(scene, new THREE.SphereGeometry(5), new THREE.MeshStandardMaterial(), 0, 0, -10);
  },
  'a snapshot in a texture'({ scene, renderer }) {
    const target = new THREE.WebGLRenderTarget(32, 32);
    renderer.setRenderTarget(target);
    renderer.render(new THREE.Scene().add(dome(80, 'white')), new THREE.PerspectiveCamera(50, 1, 1, 100));
    renderer.setRenderTarget(null);
    card(scene, flat({ map: target.texture }));
  },
  'a probe that is drawn inside the frame'({ scene, renderer, camera }) {
    scene.fog = new THREE.Fog('black', 100, 400);
    camera.far = 50;
    camera.updateProjectionMatrix();
    const probe = new THREE.CubeCamera(1, 200, new THREE.WebGLCubeRenderTarget(16));
    const ball = put(scene, new THREE.SphereGeometry(5), flat({ envMap: probe.renderTarget.texture }), 0, 0, -10);
    scene.add(dome(150, 'white'));
    ball.onBeforeRender = () => {
      ball.visible = false;
      probe.update(renderer, scene);
      ball.visible = true;
    };
  },
  'an LOD that ends in nothing': (game) => lodWith(game, new THREE.Object3D()),
  'an LOD that ends in a card': (game) => lodWith(game, new THREE.Mesh(new THREE.PlaneGeometry(), flat({}))),
  'a low sun over double-sided ground': (game) => void lowSun(game),
  'a low sun with a normal bias': (game) => void Object.assign(lowSun(game).shadow, { bias: 0, normalBias: 0.16 }),
  'cascaded shadows'(game) {
    const { ground, light } = sunlitGround(game);
    light.removeFromParent();
    ground.castShadow = false;
    const direction = new THREE.Vector3(-1, -1, -1).normalize();
    const options = { cascades: 3, lightIntensity: lux(0.5), lightDirection: direction, shadowMapSize: 2048 };
    const csm = new CSM({ ...options, camera: game.camera, parent: game.scene, maxFar: 100 });
    csm.setupMaterial(ground.material);
    game.camera.updateMatrixWorld();
    csm.update();
  },
  'a game that reads its shadow map'(game) {
    const light = lowSun(game);
    return () => {
      game.renderer.render(game.scene, game.camera);
      return light.shadow.map.texture.isTexture;
    };
  },
  "a sun's shadow": (game) => void shade(game),
  "a lamp's shadow": (game) => void shade(game, new THREE.PointLight('white', lux(2), 0, 0)),
  'a blurred shadow'(game) {
    game.renderer.shadowMap.type = THREE.VSMShadowMap;
    shade(game).shadow.bias = -0.001;
  },
  'a second renderer without an adapter'(game) {
    shade(game);
    const minimap = new THREE.WebGLRenderer();
    minimap.setSize(SIZE, SIZE);
    minimap.shadowMap.enabled = true;
    game.shown = minimap;
    game.others.push(minimap);
    return () => [game.renderer, minimap].forEach((renderer) => renderer.render(game.scene, game.camera));
  },
  'a mirror'({ scene }) {
    scene.add(dome(500, 'orange'), new Reflector(new THREE.PlaneGeometry(8, 8), { color: 0x7f7f7f }).translateZ(-10));
    put(scene, new THREE.BoxGeometry(9, 9, 1), flat({ color: 'blue' }), 0, 0, 10);
  },
  'a fine pattern': ({ scene }) => void card(scene, flat({ map: asColour(new THREE.CanvasTexture(striped(4096))) })),
  'a colour under clear texels'({ scene }) {
    const pixels = new Uint8ClampedArray(2048 * 2048 * 4).map((_, at) => (at % 4 === 1 ? 255 : 0));
    return createImageBitmap(new ImageData(pixels, 2048), { premultiplyAlpha: 'none' }).then((bitmap) => {
      card(scene, flat({ map: new THREE.CanvasTexture(bitmap) }));
    });
  },
  'a table that a shader looks up'({ scene }) {
    const table = painted(2048, '#f00');
    table.getContext('2d')!.clearRect(1500, 0, 1, 2048);
    const body =
      'gl_FragColor = vec4(vec3(1.0 - texelFetch(table, ivec2(1500, 9), 0).a) * texelFetch(table, ivec2(1499, 9), 0).r, 1);';
    card(scene, shader(body, { table: { value: new THREE.CanvasTexture(table) } }, 'uniform sampler2D table;'));
  },
  'an atlas that is written on the GPU'({ scene, renderer, camera }) {
    const atlas = new THREE.CanvasTexture(painted(2048, '#f00'));
    card(scene, flat({ map: atlas }));
    renderer.render(scene, camera);
    const [patch, at] = [new THREE.CanvasTexture(painted(1024, '#0f0')), new THREE.Vector2(1024, 1024)];
    if (isOld) renderer.copyTextureToTexture(at, patch, atlas);
    else renderer.copyTextureToTexture(patch, atlas, null, at);
  },
  'one canvas for two labels'({ scene, renderer }) {
    const canvas = document.createElement('canvas');
    for (const [side, colour] of [
      [-1, '#f00'],
      [1, '#00f'],
    ] as const) {
      const map = new THREE.CanvasTexture(painted(2048, colour, canvas));
      renderer.initTexture(map);
      card(scene, flat({ map }), side);
    }
  },
  'a shader that divides by the resolution'({ scene }) {
    const resolution = { value: new THREE.Vector2(SIZE * 2, SIZE * 2) };
    card(
      scene,
      shader('gl_FragColor = vec4(gl_FragCoord.xy / resolution, 0, 1);', { resolution }, 'uniform vec2 resolution;'),
    );
  },
  'a stock material that is patched to count pixels'({ scene }) {
    const material = flat({ color: 'white' });
    material.onBeforeCompile = (patched) => {
      patched.fragmentShader = patched.fragmentShader.replace(/}\s*$/, 'gl_FragColor.r = gl_FragCoord.x / 192.; }');
    };
    card(scene, material);
  },
  'points that a shader sizes in pixels'(game) {
    const material = shader('gl_FragColor = vec4(1);');
    material.vertexShader =
      'void main() { gl_Position = projectionMatrix * modelViewMatrix * vec4(position, 1); float size = 48.0; gl_PointSize = size; }';
    points(game, material);
  },
  'a lens flare'({ scene }) {
    const flare = new Lensflare();
    flare.addElement(new LensflareElement(new THREE.CanvasTexture(painted(8, '#fff')), 64));
    scene.add(flare.translateZ(-10));
  },
  'frosted glass'({ scene }) {
    card(scene, flat({ color: 'white' }), 1);
    put(
      scene,
      new THREE.PlaneGeometry(9, 9),
      new THREE.MeshPhysicalMaterial({ transmission: 1, roughness: 0.6 }),
      0,
      0,
      -8,
    );
  },
  "three's own points"(game) {
    points(game, new THREE.PointsMaterial({ size: 24, sizeAttenuation: false }));
  },
  'points through a composer'(game) {
    points(game, new THREE.PointsMaterial({ size: 24, sizeAttenuation: false }));
    const composer = throughComposer(game);
    return () => composer.render();
  },
};

let stopLastGame = () => {};

/** Sets a game up in place of the last one, with the adapter if there is a tier to start at. */
export async function start(name: keyof typeof GAMES | undefined, tier?: string, settings = {}) {
  stopLastGame();
  const renderer = new THREE.WebGLRenderer();
  if (isOld) renderer.outputEncoding = 3001;
  renderer.setPixelRatio(2);
  renderer.setSize(SIZE, SIZE);
  document.body.replaceChildren(renderer.domElement);
  const logged: string[] = [];
  const logger = { info() {}, warn: (line) => logged.push(line), error: (line) => logged.push(line) };
  const quality = createScalability({ id: 'harm', store: false, logger, settings, device: { renderer: 'RTX 4090' } });
  function apply(change: () => void) {
    change();
    quality.beginFrame();
    quality.endFrame();
  }
  if (tier) apply(() => quality.setTier(tier));
  const adapter = tier && attachThree(quality, renderer);

  const game = {
    renderer,
    scene: new THREE.Scene(),
    camera: new THREE.PerspectiveCamera(60, 1, 0.5, 1000),
    others: [],
  };
  stopLastGame = () => {
    for (const one of [renderer, ...game.others]) {
      one.dispose();
      one.getContext().getExtension('WEBGL_lose_context').loseContext();
    }
    quality.dispose();
  };
  const drawGame = (name && (await GAMES[name](game))) || (() => renderer.render(game.scene, game.camera));
  return Object.assign(game, {
    quality,
    adapter,
    logged,
    setTier: (next) => apply(() => quality.setTier(next)),
    set: (cvar, value) => apply(() => quality.cvar(cvar).set(value)),
    /** A target or a texture shrinks only once a frame has shown what it is. */
    draw() {
      for (let count = 0; count < 3; count++) {
        quality.beginFrame();
        drawGame();
        quality.endFrame();
      }
      return pictureOf((game.shown ?? renderer).domElement);
    },
    realWidthOf: (texture) =>
      findContext(renderer.domElement).scaler.state.surfaces.get(renderer.properties.get(texture).__webglTexture).real
        .width,
    /** The canvas's pixel ratio after each step, each in a frame of its own. */
    ratiosAfter: async (...steps: (() => unknown)[]) => {
      const ratios: number[] = [];
      game.draw();
      for (const step of steps) {
        step();
        ratios.push(game.draw().width / SIZE);
        await Promise.resolve();
      }
      return ratios;
    },
  });
}

/** The game as it was made, and with an adapter that comes at Low, once it has been drawn. */
export async function attachLate(name: keyof typeof GAMES) {
  const game = await start(name);
  game.scene.add(new THREE.Mesh(new THREE.BufferGeometry(), new THREE.MeshPhongMaterial()));
  const original = game.draw();
  game.setTier('low');
  attachThree(game.quality, game.renderer);
  return { original, late: game.draw(), logged: game.logged };
}

/** The game without the adapter, with it at each tier in turn from the first, and with it detached. */
export async function play(name: keyof typeof GAMES, tiers: string[], settings = {}) {
  const plain = await start(name);
  const original = plain.draw();
  const game = await start(name, tiers[0], settings);
  const scaled = tiers.map((tier) => (game.setTier(tier), game.draw()));
  game.adapter.dispose();
  return [original, ...scaled, game.draw()];
}

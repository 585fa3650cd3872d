import type { SceneSize } from 'cvarcade';
import { Batcher, Camera, type Layer } from 'cvarcade/sprites';
import { Atlas } from '../art/atlas.ts';
import { CUTSCENE_SECONDS } from '../play/story.ts';
import { STEP, type World } from '../play/world.ts';
import { settingsOf, type Quality } from '../quality.ts';
import { Ground } from './ground.ts';
import { LightMap } from './light-map.ts';
import { drawExplosions } from './particles.ts';
import { Post } from './post.ts';
import { drawClouds, drawScenery } from './scenery.ts';
import { drawEnemies, drawPlayer } from './ships.ts';
import { drawBolts, drawShots } from './shots.ts';
import { MOST_SHAKE, pose, stamp, View, type Layers } from './view.ts';

const MIPMAPS = { off: 'none', bilinear: 'nearest', trilinear: 'linear' } as const;
const TEXTURE_CVARS = ['r.TextureSize', 'r.Mipmaps', 'r.Anisotropy', 'r.MaxTextureSize', 'r.MaxAnisotropy'];
const LETTERBOX = 0.11;

/** Draws a frame: the light map, the ground, the layers of sprites, and the passes after. */
export class Renderer {
  readonly #gl: WebGL2RenderingContext;
  readonly #quality: Quality;
  readonly #batcher: Batcher;
  readonly #view: View;
  readonly #camera = new Camera(1, 1);
  readonly #layers: Layers;
  readonly #lighting: Layer;
  /** What a lost context takes with it. The batcher looks after its own. */
  #passes?: { ground: Ground; lightMap: LightMap; post: Post };
  #texturesChanged = true;

  constructor(gl: WebGL2RenderingContext, quality: Quality) {
    this.#gl = gl;
    this.#quality = quality;
    this.#batcher = new Batcher(gl);
    this.#view = new View(settingsOf(quality), new Atlas(this.#batcher));
    this.#layers = {
      scenery: this.#batcher.layer({ order: 'depth' }),
      smoke: this.#batcher.layer({ order: 'sorted', occluded: true }),
      ships: this.#batcher.layer(),
    };
    this.#lighting = this.#batcher.layer();

    quality.stat('sprites', this.#batcher.stats);
    quality.cvar('r.Batching').watch((on) => (this.#batcher.batching = on));
    quality.onApply((changes) => (this.#texturesChanged ||= changes.some(({ name }) => TEXTURE_CVARS.includes(name))));
    gl.canvas.addEventListener('webglcontextlost', () => {
      this.#passes = undefined;
      this.#texturesChanged = true;
    });
  }

  draw(world: World, lag: number, size: SceneSize): void {
    const gl = this.#gl;
    const view = this.#view;
    if (gl.isContextLost()) return;
    this.#passes ??= { ground: new Ground(gl), lightMap: new LightMap(gl), post: new Post(gl, view.settings) };
    const { ground, lightMap, post } = this.#passes;
    if (this.#texturesChanged) this.#applyTextures(ground);

    view.look(world, lag);
    this.#aim();
    this.#batcher.resetStats();
    const lighting = lightMap.draw(view, this.#camera, this.#lighting, size);
    post.begin(size);
    ground.draw(view, this.#camera, lighting);
    this.#drawSprites();
    post.end(1 - world.night);
    if (view.settings['r.Letterbox'].value) this.#letterbox();
  }

  #applyTextures(ground: Ground): void {
    const { cvar } = this.#quality;
    const { atlas } = this.#view;
    const largest: number = this.#gl.getParameter(this.#gl.MAX_TEXTURE_SIZE);
    const size = Math.min(cvar('r.TextureSize').value, cvar('r.MaxTextureSize').value || Infinity, largest);
    const filtering = {
      mipmaps: MIPMAPS[cvar('r.Mipmaps').value],
      anisotropy: Math.min(cvar('r.Anisotropy').value, cvar('r.MaxAnisotropy').value || 1),
    };
    atlas.paint(size);
    atlas.texture.setFiltering(filtering);
    ground.setTexture(Math.ceil(size / 4), filtering);
    this.#texturesChanged = false;
  }

  #aim(): void {
    const { world, time, settings } = this.#view;
    const camera = this.#camera;
    const shake = settings['r.ScreenShake'].value ? Math.min(world.shake, MOST_SHAKE) : 0;
    const closeUp =
      world.phase === 'Cutscene' ? Math.sin((world.phaseSteps * STEP * Math.PI) / CUTSCENE_SECONDS) ** 2 : 0;
    camera.width = world.arena.width;
    camera.height = world.arena.height;
    camera.zoom = 1 + 0.16 * closeUp;
    camera.x = shake * Math.sin(time * 71);
    camera.y = shake * Math.cos(time * 59) - closeUp * camera.height * 0.06;
  }

  #drawSprites(): void {
    const view = this.#view;
    const { player } = view.world;
    const layers = this.#layers;
    const { scenery, smoke, ships } = layers;
    const inOrder = [scenery, smoke, ships];
    for (const layer of inOrder) layer.begin();
    drawScenery(view, layers);
    drawClouds(view, smoke);
    drawBolts(view, ships);
    drawEnemies(view, layers);
    drawPlayer(view, layers);
    drawExplosions(view, ships);
    drawShots(view, ships);
    if (view.settings['r.ShowHitbox'].value && player.shields > 0) {
      stamp(ships, pose(view.atlas.effects.hitbox, view.x(player), view.y(player)));
    }
    for (const layer of inOrder) {
      layer.end();
      layer.render(this.#camera);
    }
  }

  #letterbox(): void {
    const gl = this.#gl;
    const bar = Math.round(gl.drawingBufferHeight * LETTERBOX);
    gl.enable(gl.SCISSOR_TEST);
    for (const y of [0, gl.drawingBufferHeight - bar]) {
      gl.scissor(0, y, gl.drawingBufferWidth, bar);
      gl.clear(gl.COLOR_BUFFER_BIT);
    }
    gl.disable(gl.SCISSOR_TEST);
  }
}

import { startAuto } from 'cvarcade/auto';
import { commandsFor } from './commands.ts';
import { Game } from './play/game.ts';
import { arenaFor, type Arena, type Phase } from './play/world.ts';
import { createQuality } from './quality.ts';
import { Renderer } from './render/renderer.ts';
import { byId, setText } from './ui/dom.ts';
import { createHud } from './ui/hud.ts';
import { listenToPlayer } from './ui/input.ts';
import { createMenu } from './ui/menu.ts';

/** The game opens this far into the first wave, so that there is something to see. */
const OPENING_SECONDS = 3;

async function start(canvas: HTMLCanvasElement, gl: WebGL2RenderingContext): Promise<void> {
  const quality = await createQuality(gl);
  const renderer = new Renderer(gl, quality);
  const measureArena = (): Arena => arenaFor(canvas.clientWidth / canvas.clientHeight);
  const game = new Game(1, measureArena());
  game.skip(OPENING_SECONDS);
  new ResizeObserver(() => (game.world.arena = measureArena())).observe(canvas);

  const menu = createMenu(quality, startAuto(quality, { gpu: gl }), (phase) => game.jumpTo(phase));
  const showHud = createHud();
  listenToPlayer(game, canvas);
  for (const [name, command] of Object.entries(commandsFor(game))) quality.command(name, command);
  const figures = { frames: 0, seconds: 0, shots: 0, shipX: 0, paused: false };
  quality.stat('game', figures);

  let state: Phase | undefined;
  let lastFrame: number | undefined;
  function syncState(): void {
    if (state !== game.world.phase) quality.setState((state = game.world.phase));
  }
  syncState();

  requestAnimationFrame(function frame(now) {
    requestAnimationFrame(frame);
    if (!quality.shouldRender(now)) return;
    syncState();
    quality.beginFrame();
    const size = quality.sceneSize(canvas);
    // The autopilot flies on behind the menu, to show what each setting does.
    const waiting = gl.isContextLost() || (menu.open && !game.world.autopilot);
    game.advance(waiting ? 0 : (now - (lastFrame ?? now)) / 1000);
    lastFrame = now;
    renderer.draw(game.world, game.lag, size);
    showHud(game.world);
    figures.frames++;
    figures.seconds = game.world.time;
    figures.shots = game.world.shots.count;
    figures.shipX = game.world.player.x;
    figures.paused = game.paused;
    quality.endFrame();
  });
}

const canvas = byId<HTMLCanvasElement>('scene');
const notice = byId('notice');
canvas.addEventListener('webglcontextlost', () =>
  setText(notice, 'The graphics were reset. Waiting for them to return…'),
);
canvas.addEventListener('webglcontextrestored', () => setText(notice, ''));

// Before the context is made, so that the HUD counts all of its memory.
if (import.meta.env.DEV) (await import('cvarcade/overlay')).mountOverlay();

const gl = canvas.getContext('webgl2', { alpha: false, antialias: false });
if (gl) await start(canvas, gl);
else {
  byId('hud').hidden = true;
  setText(notice, 'This game needs WebGL2, which this browser lacks or has turned off.');
}

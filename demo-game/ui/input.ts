import type { Game } from '../play/game.ts';
import { byId } from './dom.ts';

/** By their place on the keyboard, whatever its layout. */
const KEYS = {
  left: ['ArrowLeft', 'KeyA'],
  right: ['ArrowRight', 'KeyD'],
  up: ['ArrowUp', 'KeyW'],
  down: ['ArrowDown', 'KeyS'],
  slow: ['ShiftLeft', 'ShiftRight'],
};
const STEERING = [KEYS.left, KEYS.right, KEYS.up, KEYS.down].flat();

function listenToKeys(game: Game): void {
  const { controls } = game;
  const held = new Set<string>();
  const holds = (codes: string[]): number => +codes.some((code) => held.has(code));
  function update(): void {
    controls.x = holds(KEYS.right) - holds(KEYS.left);
    controls.y = holds(KEYS.down) - holds(KEYS.up);
    controls.slow = !!holds(KEYS.slow);
  }

  addEventListener('keydown', (event) => {
    const { code, target } = event;
    // On a button, Space is a press of it.
    const isOurs = target === document.body || (code !== 'Space' && byId('hud').contains(target as Node));
    if (!isOurs || event.ctrlKey || event.metaKey || event.altKey) return;
    if (code === 'Escape') {
      // Or the same press would close the menu again.
      event.preventDefault();
      byId('open-menu').click();
    }
    held.add(code);
    update();
    if (code !== 'Space' && !STEERING.includes(code)) return;
    event.preventDefault();
    if (event.repeat) return;
    if (code === 'Space') controls.nova = !game.world.autopilot && game.world.player.shields > 0;
    game.takeOver();
  });
  addEventListener('keyup', ({ code }) => {
    held.delete(code);
    update();
  });
  // A key that is let go elsewhere, say in the console, would stay held.
  for (const type of ['blur', 'focusin']) {
    addEventListener(type, () => {
      held.clear();
      update();
    });
  }
}

/** The ship follows a drag from wherever it starts, so a finger never hides it. */
function listenToDrags(game: Game, canvas: HTMLCanvasElement): void {
  let last: PointerEvent | undefined;
  canvas.addEventListener('pointerdown', (event) => {
    canvas.setPointerCapture(event.pointerId);
    last = event;
    game.takeOver();
  });
  canvas.addEventListener('pointermove', (event) => {
    if (event.pointerId !== last?.pointerId || !canvas.hasPointerCapture(event.pointerId) || game.paused) return;
    const scale = game.world.arena.width / canvas.clientWidth;
    game.controls.dragX += (event.clientX - last.clientX) * scale;
    game.controls.dragY += (event.clientY - last.clientY) * scale;
    last = event;
  });
}

export function listenToPlayer(game: Game, canvas: HTMLCanvasElement): void {
  listenToKeys(game);
  listenToDrags(game, canvas);
  // A second finger makes no click, so the button answers to the press too.
  const fireNova = (): void => void (game.controls.nova = !game.world.autopilot);
  byId('nova').addEventListener('pointerdown', fireNova);
  byId('nova').addEventListener('click', (event) => event.detail === 0 && fireNova());
}

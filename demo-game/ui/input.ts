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
    if (code === 'Space') game.fireNova();
    else game.takeOver();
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

/** Three fingers are the console's tap, so a touch takes the ship only once it has lifted, moved or lasted. */
const TAP = { fingers: 3, pixels: 10, milliseconds: 700 };

/** The ship follows a drag from wherever it starts, so a finger never hides it. Any finger that moves steers. */
function listenToDrags(game: Game, canvas: HTMLCanvasElement): void {
  const fingers = new Map<number, { first: PointerEvent; last: PointerEvent }>();
  let undecided: ReturnType<typeof setTimeout> | undefined;
  function decide(isPlay: boolean): void {
    if (undecided !== undefined && isPlay) game.takeOver();
    clearTimeout(undecided);
    undecided = undefined;
  }

  canvas.addEventListener('pointerdown', (event) => {
    canvas.setPointerCapture(event.pointerId);
    fingers.set(event.pointerId, { first: event, last: event });
    if (event.pointerType !== 'touch') game.takeOver();
    else if (fingers.size >= TAP.fingers) decide(false);
    else undecided ??= setTimeout(() => decide(true), TAP.milliseconds);
  });
  canvas.addEventListener('pointermove', (event) => {
    const finger = fingers.get(event.pointerId);
    if (!finger || game.paused) return;
    const { first, last } = finger;
    if (Math.hypot(event.clientX - first.clientX, event.clientY - first.clientY) > TAP.pixels) decide(true);
    const scale = game.world.arena.width / canvas.clientWidth;
    game.controls.dragX += (event.clientX - last.clientX) * scale;
    game.controls.dragY += (event.clientY - last.clientY) * scale;
    finger.last = event;
  });
  for (const type of ['pointerup', 'pointercancel', 'lostpointercapture'] as const) {
    canvas.addEventListener(type, ({ pointerId }) => fingers.delete(pointerId) && decide(type === 'pointerup'));
  }
}

export function listenToPlayer(game: Game, canvas: HTMLCanvasElement): void {
  listenToKeys(game);
  listenToDrags(game, canvas);
  // A second finger makes no click, so the button answers to the press too.
  byId('nova').addEventListener('pointerdown', () => game.fireNova());
  byId('nova').addEventListener('click', (event) => event.detail === 0 && game.fireNova());
  // A button that kept the focus after a click would take Space from the ship.
  byId('buttons').addEventListener('mousedown', (event) => event.preventDefault());
}

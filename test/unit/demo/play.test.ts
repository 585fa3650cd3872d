import { expect, test } from 'vitest';
import { Game } from '../../../demo-game/play/game.ts';
import { HITBOX } from '../../../demo-game/play/player.ts';
import { arenaFor, MAX_SHIELDS, STEP } from '../../../demo-game/play/world.ts';

const WIDE = 16 / 9;
const newGame = (shape = WIDE) => new Game(3, arenaFor(shape));

/** Steers with the keys, ten times a second: away from where shots will be, and otherwise beneath the enemy. */
function dodge({ world: { player, shots, boss, enemies, arena }, controls }: Game) {
  const near = Array.from({ length: shots.count }, (_, i) => i).filter(
    (i) => Math.hypot(shots.x[i]! - player.x, shots.y[i]! - player.y) < 130,
  );
  function cost(x: number, y: number) {
    const speed = 140 / (Math.hypot(x, y) || 1);
    let sum = 0;
    for (let ahead = 0.04; ahead < 0.45; ahead += 0.04) {
      const at = { x: player.x + x * speed * Math.min(ahead, 0.25), y: player.y + y * speed * Math.min(ahead, 0.25) };
      const gaps = near.map((i) =>
        Math.hypot(shots.x[i]! + shots.vx[i]! * ahead - at.x, shots.y[i]! + shots.vy[i]! * ahead - at.y),
      );
      const bodies = enemies.map((enemy) => Math.hypot(enemy.x - at.x, enemy.y + enemy.vy * ahead - at.y) - 50);
      sum += Math.max(0, 3 * HITBOX - Math.min(...gaps, ...bodies)) ** 2 / ahead;
      sum += Math.hypot(at.x - (boss ?? enemies[0] ?? player).x, at.y - arena.height * 0.35) / 20;
    }
    return sum;
  }
  const moves = [-1, 0, 1].flatMap((x) => [-1, 0, 1].map((y) => ({ x, y, cost: cost(x, y) })));
  const { x, y } = moves.reduce((best, move) => (move.cost < best.cost ? move : best));
  Object.assign(controls, { x, y, slow: true });
}

test('play is the same at any frame rate', () => {
  const [slow, fast] = [24, 144].map((rate) => {
    const game = newGame();
    game.pauseAfter(10);
    while (!game.paused) game.advance(1 / rate);
    return game.world;
  });
  expect(slow!.time).toBeCloseTo(10);
  expect(slow!.score).toBeGreaterThan(0);
  expect(fast).toEqual(slow);
});

test('between steps the picture keeps pace with the clock', () => {
  const game = newGame();
  for (let frame = 1; frame <= 20; frame++) {
    game.advance(1 / 144);
    expect(game.world.time - game.lag).toBeCloseTo(frame / 144 - STEP, 9);
  }
});

test('the autopilot stays with the waves, unhurt', () => {
  const game = newGame();
  game.skip(120);
  expect(game.world).toMatchObject({ phase: 'NormalGameplay', round: 0, player: { shields: MAX_SHIELDS } });
});

test.each([WIDE, 9 / 19])(
  'a careful pilot gets through every phase without a nova, in a window of shape %f',
  (shape) => {
    const game = newGame(shape);
    game.takeOver();
    const phases = new Set<string>();
    let mostShots = 0;
    while (game.world.round === 0 && game.world.player.shields > 0 && game.world.time < 240) {
      dodge(game);
      game.skip(0.1);
      phases.add(game.world.phase);
      mostShots = Math.max(mostShots, game.world.shots.count);
    }
    expect([...phases]).toEqual(['NormalGameplay', 'Cutscene', 'Boss']);
    expect(game.world.round).toBe(1);
    expect(mostShots).toBeGreaterThan(2000);
  },
);

test('a pilot who sits still is shot down, and a key starts a new game', () => {
  const game = newGame();
  game.jumpTo('Boss');
  game.takeOver();
  game.skip(60);
  expect(game.world).toMatchObject({ round: 0, player: { shields: 0 } });
  game.takeOver();
  expect(game.world).toMatchObject({ phase: 'NormalGameplay', score: 0, player: { shields: MAX_SHIELDS } });
});

test('a nova fires from the opening screen, and one asked of a lost ship is not spent in the next game', () => {
  const game = newGame();
  const { novas } = game.world.player;
  game.fireNova();
  game.skip(STEP);
  expect(game.world).toMatchObject({ autopilot: false, player: { novas: novas - 1 } });
  game.world.player.shields = 0;
  game.controls.nova = true;
  game.skip(2);
  game.takeOver();
  game.skip(STEP);
  expect(game.world.player).toMatchObject({ shields: newGame().world.player.shields, novas });
});

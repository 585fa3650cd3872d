import { expect, it, vi } from 'vitest';
import { createGameFeed } from '../../../overlay/agent/game-feed.ts';
import { memoryStore, startGame } from '../../support/game.ts';
import { addGame, openConsole } from './open-console.ts';

const detailOf = (...games) => games.map(({ value }) => value('r.DetailMode'));

it('follows the instance that replaces the chosen game, and still reaches the old one', async () => {
  const [other, old] = [addGame({ id: 'other' }), addGame()];
  const { run } = openConsole();
  await run('game test');
  const next = addGame();
  old.frame();
  next.frame();
  await run('r.DetailMode 1');
  expect(detailOf(other, old, next)).toEqual([2, 2, 1]);

  await run('game 3');
  const last = addGame();
  await run('r.DetailMode 0');
  expect(detailOf(other, old, next, last)).toEqual([2, 0, 1, 2]);
});

it('follows the newest instance of a game that is paused', async () => {
  const { run } = openConsole();
  const old = addGame();
  old.frame();
  const next = addGame();
  await run('r.DetailMode 1');
  expect(detailOf(old, next)).toEqual([2, 1]);
});

it('stays with the first instance when only it runs frames', async () => {
  const { run } = openConsole();
  const [kept, dropped] = [addGame(), addGame()];
  kept.frame();
  await run('r.DetailMode 1');
  expect(detailOf(kept, dropped)).toEqual([1, 2]);
});

it("keeps the new instance's experiments, whatever happens to the old one", async () => {
  vi.stubGlobal('sessionStorage', memoryStore());
  const reload = () => {
    const game = startGame();
    return { ...game, feed: createGameFeed(game.quality.runtime) };
  };
  const old = reload();
  await old.feed.perform({ type: 'keep', keep: true });
  await old.type({ 'r.DetailMode': 1 });
  const next = reload();
  expect(detailOf(next)).toEqual([1]);
  await next.type({ 'r.DetailMode': 0 });
  old.quality.setState('Boss');
  old.frame();
  expect(detailOf(reload())).toEqual([0]);
});

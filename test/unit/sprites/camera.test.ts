import { Camera } from 'cvarcade/sprites';
import { expect, test } from 'vitest';

const near = (x: number, y: number) => ({ x: expect.closeTo(x), y: expect.closeTo(y) });

test('a new camera shows the world as it is', () => {
  expect(new Camera(800, 600).toWorld({ x: 10, y: 20 })).toEqual({ x: 10, y: 20 });
});

test('a camera turned a quarter clockwise sees what is below it on its right', () => {
  const camera = Object.assign(new Camera(800, 600), { x: 50, y: 70, zoom: 2, rotation: Math.PI / 2 });
  expect(camera.toView({ x: 50, y: 80 })).toEqual(near(420, 300));
  expect(camera.toWorld({ x: 420, y: 300 })).toEqual(near(50, 80));
});

test('toWorld undoes toView', () => {
  const camera = Object.assign(new Camera(320, 200), { x: -9, y: 4, zoom: 0.3, rotation: 2.2 });
  expect(camera.toWorld(camera.toView({ x: 123, y: -45 }))).toEqual(near(123, -45));
});

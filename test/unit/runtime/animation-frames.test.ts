import { afterEach, beforeEach, expect, it, vi } from 'vitest';

let kernel: typeof import('../../../core/kernel/frames/index.ts');
let runFrame: (now: number) => void;
let log: string[];

beforeEach(async () => {
  vi.resetModules();
  vi.stubGlobal('requestAnimationFrame', () => expect.unreachable());
  vi.stubGlobal('cancelAnimationFrame', () => expect.unreachable());
  kernel = await import('../../../core/kernel/frames/index.ts');
  ({ runFrame } = kernel.driveAnimationFrames());
  log = [];
});
afterEach(() => void vi.unstubAllGlobals());

const request = () => requestAnimationFrame((now) => log.push(`ran at ${now}`));
const play = (...times: number[]) => times.forEach((now) => runFrame(now));
const holdUntil = (time: number) => kernel.gateAnimationFrames((run) => (now) => now >= time && run(now));

it('runs a callback once, when every gate lets it pass', () => {
  holdUntil(2);
  holdUntil(3);
  request();
  play(1, 2, 3, 4);
  expect(log).toEqual(['ran at 3']);
});

it('lets a held callback go with its gate, unless the page has cancelled it', () => {
  const stop = holdUntil(Infinity);
  const [first] = [request(), request()];
  play(1, 2);
  stop();
  cancelAnimationFrame(first);
  play(3, 4);
  expect(log).toEqual(['ran at 3']);
});

it('tells a watcher of each frame once, with or without callbacks, and whatever its timestamp', () => {
  const stop = kernel.watchAnimationFrames({
    tick: (now) => log.push(`tick ${now}`),
    enter: () => log.push('('),
    leave: () => !log.push(')'),
  });
  request();
  request();
  play(1, 1, 2);
  stop();
  play(3);
  expect(log.join(' ')).toBe('tick 1 ( ran at 1 ) ( ran at 1 ) tick 1 tick 2');
});

import { createScalability } from 'cvarcade';
import { compile } from '../../../core/kernel/config/compile.ts';
import { median } from '../statistics.ts';
import { config, cvars, editorDump, longList } from './project.ts';

const quality = createScalability({ id: 'bench', cvars, config, logger: false, settings: { 't.MaxFPS': 60 } });
const handles = Object.keys(cvars).map((name) => quality.cvar(name));
let heard = 0;
for (const handle of handles) handle.subscribe(() => heard++);

function timed(work: () => unknown) {
  const start = performance.now();
  work();
  return performance.now() - start;
}

export function switchMs() {
  const switchTo = (state?: string) => {
    quality.setState(state);
    quality.beginFrame();
    quality.endFrame();
  };
  const times = Array.from({ length: 400 }, (_, round) => timed(() => switchTo(round % 2 ? undefined : 'Boss')));
  if (heard < 400 * 900) throw new Error('The switch did not move the values.');
  return median(times);
}

export function idleFrames(frames: number) {
  for (let frame = 0; frame < frames; frame++) {
    quality.shouldRender(frame * 8);
    quality.beginFrame();
    quality.endFrame();
  }
}

/** An array of 25 four-byte slots a frame must read as over 100 bytes, or the method is blind. */
export function wastefulFrames(frames: number) {
  for (let frame = 0; frame < frames; frame++) {
    idleFrames(1);
    Object.assign(globalThis, { waste: Array.from({ length: 25 }) });
  }
}

export function parseGrowth(shape: 'editorDump' | 'longList') {
  const [small, large] = [1.5e6, 15e6].map((bytes) => [
    { name: 'a.ini', text: { editorDump, longList }[shape](bytes) },
  ]);
  const rounds = Array.from({ length: 9 }, () => [small, large].map((files) => timed(() => compile({ files }))));
  const [smallMs, largeMs] = [0, 1].map((side) => median(rounds.map((round) => round[side])));
  return { smallMs, growth: largeMs / smallMs };
}

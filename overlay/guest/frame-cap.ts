// `t.MaxFPS` for a page whose draws no adapter can see, as under WebGPU or on a 2D canvas.
import { createFramePacer, gateAnimationFrames } from '../../core/kernel/frames/index.ts';
import type { Scalability } from '../../core/kernel/runtime/index.ts';

/** Must run before the page's loop starts. Returns how to put a core in charge, for as long as it lives. */
export function hookFrameCap(): (quality: Scalability) => () => void {
  const pace = createFramePacer();
  let isDue: ((now: number) => boolean) | undefined;
  let hasLoop = false;
  gateAnimationFrames((run) => {
    hasLoop = true;
    return isDue ? (now) => (isDue?.(now) ?? true) && run(now) : run;
  });

  return (quality) => {
    const { frames } = quality;
    const { cvar, report, dispose } = quality.extend({ cvars: {} });
    const cap = cvar('t.MaxFPS');
    // An adapter that has found the page's loop holds back that loop alone.
    const holdBack = (now: number): boolean => !!frames.pacedBy || pace(now, cap.value);
    cap.watch((value) => (isDue = value ? holdBack : undefined));
    report({
      whyUnapplied(name) {
        if (name !== cap.name || (hasLoop && frames.pacedBy)) return undefined;
        return hasLoop ? '' : 'the page has asked for no animation frame';
      },
    });
    return () => ((isDue = undefined), dispose());
  };
}

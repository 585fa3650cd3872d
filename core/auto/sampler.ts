import type { GameLink } from '../protocol.ts';
import type { AutoOptions } from './api.ts';
import type { Sample } from './gauge.ts';
import { createGpuTimer } from './gpu-timer.ts';

/** In milliseconds. */
const JITTER = 2;

export interface SampleListener {
  /** The least interval that `t.MaxFPS` allows. */
  pace(this: void): number;
  /** Hears of each frame as the next begins, unless the game idled or the page was hidden or loading meanwhile. */
  onFrame(this: void, frame: Sample): void;
  /** The first frame begins, or the first since the page was away. */
  onResume(this: void): void;
}

/** Measures a game's frames. Returns how to stop. */
export function sampleFrames(link: GameLink, source: AutoOptions['gpu'], listener: SampleListener): () => void {
  const { pace, onFrame, onResume } = listener;
  // A worker has no document, and may have no animation frames.
  const page = globalThis.document as Document | undefined;
  const timer = typeof source === 'object' ? createGpuTimer(source) : undefined;
  let frame: (Omit<Sample, 'interval'> & { idle?: boolean; away?: boolean }) | undefined;
  /** How many frames have begun since the clock last moved. */
  let unclocked = 0;
  let began = 0;
  /** The time of the last animation frame since this frame began. */
  let offered: number | undefined;
  let gameIsFirst = false;
  let isListening = false;

  // A slow frame and a frame that the game had no need of look alike, but only the second passes up an offer.
  function onOffer(time: number): void {
    isListening = false;
    if (!frame) return;
    // If the game's callback comes after this one, only the next offer shows that it let this one go.
    const passedUp = gameIsFirst ? time : (offered ?? began);
    gameIsFirst ||= time <= began;
    offered = time;
    if (passedUp - began <= pace() + JITTER) return listen();
    frame.idle = true;
    // The game may never draw again, and then the page must not keep it alive.
    page?.removeEventListener('visibilitychange', onVisibilityChange);
  }

  function listen(): void {
    if (isListening) return;
    isListening = true;
    globalThis.requestAnimationFrame?.(onOffer);
    page?.addEventListener('visibilitychange', onVisibilityChange);
  }

  function onVisibilityChange(): void {
    if (frame) frame.away = true;
  }

  const unwatch = link.watchFrames({
    begin() {
      const now = performance.now();
      const last = frame;
      frame = { cpu: NaN, away: page?.hidden || page?.readyState === 'loading' };
      const elapsed = now - began;
      const frames = ++unclocked;
      if (elapsed) unclocked = 0;
      if (!last || last.away) onResume();
      // A frame that threw never ended.
      else if (elapsed && !last.idle && last.cpu >= 0) {
        // A coarse clock may not move for several frames, which then share its next step.
        const share = { interval: elapsed / frames, cpu: last.cpu / frames, gpu: last.gpu };
        for (let left = frames; left; left--) onFrame(share);
      }
      began = now;
      offered = undefined;
      gameIsFirst = false;
      timer?.begin();
    },
    end() {
      if (!frame) return;
      frame.cpu = performance.now() - began;
      const gpu = typeof source === 'function' ? source() : timer?.end();
      if (gpu! > 0) frame.gpu = gpu;
      listen();
    },
  });
  return () => {
    frame = undefined;
    unwatch();
    timer?.dispose();
    page?.removeEventListener('visibilitychange', onVisibilityChange);
  };
}

import type { GameLink } from '../protocol.ts';
import type { AutoOptions } from './api.ts';
import { createGpuTimer } from './gpu-timer.ts';
import type { Sample } from './policy/reading.ts';

/** In milliseconds. */
const JITTER = 2;

/**
 * Measures a game's frames. `pace` gives the least interval that `t.MaxFPS` allows, and the listener hears of each
 * frame as the next begins. Returns how to stop.
 */
export function sampleFrames(
  link: GameLink,
  source: AutoOptions['gpu'],
  pace: () => number,
  listener: (sample: Sample) => void,
): () => void {
  // A worker has no document, and may have no animation frames.
  const page = globalThis.document as Document | undefined;
  const timer = typeof source === 'object' ? createGpuTimer(source) : undefined;
  let frame: Sample | undefined;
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
      frame = {
        interval: 0,
        cpu: NaN,
        gpu: undefined,
        idle: false,
        away: page?.hidden || page?.readyState === 'loading',
      };
      // A frame that threw never ended.
      if (last && last.cpu >= 0) {
        last.interval = now - began;
        listener(last);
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

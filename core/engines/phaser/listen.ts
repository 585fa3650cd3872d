import type { Game } from 'phaser';
import type { Undo } from '../kit/index.ts';

export function listen({ events }: Game, event: string, listener: (time: number) => void): Undo {
  events.on(event, listener);
  return () => void events.off(event, listener);
}

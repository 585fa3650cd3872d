export { createAllowance, MAX_MESSAGE_SIZE } from './allowance.ts';
export * from './game.ts';
export * from './hub.ts';
export { isFollowed, watchInstances } from './instances.ts';
export { MAX_GAMES, MAX_MARK_CHANGES, MAX_MARKS, MAX_SAMPLES } from './limits.ts';
export * from './messages.ts';
export { pack, unpack } from './packing.ts';
export {
  auditors,
  GUEST_ID,
  hasHiddenGame,
  hideGame,
  isGuest,
  isSpoken,
  meetingPoint,
  PROTOCOL_VERSION,
  publishGame,
  shared,
  watchGames,
} from './registry.ts';
export type { Costs, GroupCost } from './schemas.ts';
export * from './audit.ts';
export { MAX_RESOURCES, type Load, type Resource } from './load.ts';
export { publishWorker, watchWorkerGames, watchWorkers, type TellWorker, type WorkerGame } from './workers.ts';

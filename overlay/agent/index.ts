export { startAgent } from './agent.ts';
export { linkToPage, linkWorker } from './worker-link.ts';
export { keptFor } from './kept.ts';
export { connectToHub } from './hub-link.ts';

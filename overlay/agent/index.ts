export { startAgent } from './agent.ts';
export { connectToHub } from './hub-link.ts';

export { startAgent } from './agent.ts';
export { answerDoor, openDoor } from './door.ts';
export { connectToHub } from './hub-link.ts';

export { startGuest } from './guest.ts';

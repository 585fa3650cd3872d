export { banner } from './banner.ts';
export { createHub } from './hub.ts';

export { hostOf, isLoopback } from './access.ts';
export { banner } from './banner.ts';
export { createHub, type Hub } from './hub.ts';
export { secretFor } from './secret.ts';

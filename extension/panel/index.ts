export { showPanel } from './app.tsx';
export type { Access, Connection, ToPanel } from './connection.ts';

export { showPanel } from './app.tsx';
export type { Access, Connection, FromFrame, FromPanel, ToPanel } from './connection.ts';

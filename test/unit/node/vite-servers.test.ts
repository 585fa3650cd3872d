// The plugin as installed, in the ways in which frameworks run Vite.
import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { createServer as createHttpServer } from 'node:http';
import { join } from 'node:path';
import cvarcade from 'cvarcade/vite';
import { build, createBuilder, createServer } from 'vite';
import { expect, it, onTestFinished, vi } from 'vitest';
import { WebSocket } from 'ws';
import { pageWith } from '../../support/site.ts';
import { projectWith } from '../package/package.ts';

const INI = '; unannounced\n[SystemSettings]\nr.Fog=1';

const project = (more = {}) => ({
  root: projectWith({
    'config/Default.ini': INI,
    'game.js': "import config from 'cvarcade/config';\nexport const { text } = (globalThis.config = config)[0];",
    'index.html': pageWith('/main.js'),
    'main.js': "new Worker(new URL('./game.js', import.meta.url), { type: 'module' });",
  }),
  configFile: false as const,
  logLevel: 'silent' as const,
  plugins: [cvarcade()],
  ...more,
});

async function start(more: object) {
  const server = await createServer(project(more));
  onTestFinished(() => server.close());
  return server;
}

async function connect(url: string, protocol?: string) {
  const socket = new WebSocket(url.replace('http', 'ws'), protocol);
  onTestFinished(() => socket.terminate());
  const heard: object[] = [];
  socket.on('message', (data: Buffer) => heard.push(JSON.parse(data.toString())));
  await once(socket, 'open');
  return { socket, heard };
}

it('gives a built worker the files', async () => {
  const { output } = await build(project());
  const worker = String(output.find(({ fileName }) => fileName.includes('game')).source);
  expect(worker).toContain('r.Fog=1');
  expect(worker).not.toMatch(/unannounced|needs the plugin/);
});

it('adds no environment to a build', async () => {
  expect(Object.keys((await createBuilder(project({ builder: {} }))).environments)).toEqual(['client']);
});

it('gives the files to a module that runs on the server, as they are now', async () => {
  const server = await start({ server: { middlewareMode: true, ws: false } });
  const text = async () => (await server.ssrLoadModule('/game.js')).text;
  expect(await text()).toBe(INI);
  await expect.poll(() => server.watcher.getWatched()[join(server.config.root, 'config')]).toEqual(['Default.ini']);
  writeFileSync(join(server.config.root, 'config/Default.ini'), `${INI}2`);
  await expect.poll(text).toBe(`${INI}2`);
});

it('as middleware, prints its address, keeps its sockets from the host, and hangs up when it closes', async () => {
  const printed = vi.spyOn(console, 'info').mockReturnValue();
  onTestFinished(() => printed.mockRestore());
  const vite = await start({ logLevel: 'warn', appType: 'custom', server: { middlewareMode: true, ws: false } });
  const host = createHttpServer(vite.middlewares).on('upgrade', (_, socket) => socket.destroy());
  await once(host.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => (host.closeAllConnections(), void host.close()));
  const origin = `http://127.0.0.1:${host.address().port}`;
  await fetch(origin);
  await fetch(origin);
  expect(printed.mock.calls).toEqual([[expect.stringContaining(`${origin}/__cvarcade/?secret=`)]]);

  const panel = await connect(`${origin}/__cvarcade/panel${/\?\S+/.exec(printed.mock.calls[0][0])![0]}`);
  await connect(`${origin}/__cvarcade/device`);
  await expect.poll(() => panel.heard).toContainEqual(expect.objectContaining({ type: 'device' }));
  await expect(connect(`${origin}/other`)).rejects.toThrow('hang up');
  await Promise.all([once(panel.socket, 'close'), vite.close()]);
});

it("outlives whatever a page sends on Vite's socket", async () => {
  const server = await (await start({ server: { port: 0 } })).listen();
  const { socket, heard } = await connect(server.resolvedUrls!.local[0], 'vite-hmr');
  const fault = { severity: 'error', code: 'bad-value', file: 'Default.ini', line: 3, message: 'Too much fog.' };
  for (const data of [[null], null, undefined, 'text', {}, [{ ...fault, file: { toString: 0 } }], [fault]]) {
    socket.send(JSON.stringify({ type: 'custom', event: 'cvarcade:refused', data }));
  }
  await expect
    .poll(() => heard.flatMap(({ err }) => err?.message ?? []))
    .toEqual([expect.stringContaining('Default.ini:3: error: Too much fog.')]);
});

import { once } from 'node:events';
import { chmodSync, lstatSync, readdirSync, readFileSync, statSync, symlinkSync, writeFileSync } from 'node:fs';
import { createServer, request } from 'node:http';
import { join } from 'node:path';
import { text as readText } from 'node:stream/consumers';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { WebSocket } from 'ws';
import { knownHub, sendRevision } from '../../../core/devtools/protocol/index.ts';
import { banner, createHub } from '../../../core/node/hub/index.ts';
import { folderWith } from '../../support/folder.ts';
import { startServe } from './serve.ts';

const INI = '[Fog@0]\nr.Fog=0\n[Fog@1]\nr.Fog=1\n';
const file = (text: string, name = 'Default.ini') => ({ name, text });
const GAME = 'http://localhost:3000';
const EDITED = [file(INI.replace('=1', '=2'))];

async function startHub({ strict = false, game = '' } = {}) {
  const root = folderWith({ 'config/Default.ini': INI, 'outside.ini': '' });
  const hub = createHub({ paths: [join(root, 'config')], strict }, game ? new URL(game) : undefined);
  const server = createServer((asked, answer) => hub.handle(asked, answer, () => answer.writeHead(404).end()));
  server.on('upgrade', (asked, socket, head) => hub.upgrade(asked, socket, head, () => socket.destroy()));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => (server.closeAllConnections(), void server.close()));
  const base = `127.0.0.1:${server.address().port}/__cvarcade/`;

  async function status(route: string, headers = {}, body?: object) {
    const [response] = await once(
      request(`http://${base}${route}`, { headers, method: body ? 'POST' : 'GET' }).end(JSON.stringify(body)),
      'response',
    );
    return response.resume().statusCode;
  }
  function connect(route: string, headers = {}) {
    const socket = new WebSocket(`ws://${base}${route}`, { headers });
    const heard = [];
    socket.on('message', (data) => heard.push(JSON.parse((data as Buffer).toString())));
    onTestFinished(() => socket.terminate());
    const opened = new Promise((done) =>
      socket.on('open', () => done('open')).on('error', ({ message }) => done(message)),
    );
    return { socket, heard, opened };
  }
  const save = (after, headers = {}, before = [file(INI)]) =>
    status(`save?secret=${hub.secret}`, headers, { before, after });
  return {
    root,
    base,
    hub,
    status,
    connect,
    openPanel: () => connect(`panel?secret=${hub.secret}`),
    save,
    onDisk: () => readFileSync(join(root, 'config/Default.ini'), 'utf8'),
  };
}

describe('access', () => {
  test.each([
    {},
    { host: 'localhost', origin: 'http://localhost', 'sec-fetch-site': 'same-origin' },
    { origin: GAME },
    { origin: 'https://other.example', 'x-forwarded-for': '203.0.113.9' },
  ])('%j steers and saves only with the secret', async (headers) => {
    const { hub, status, connect, save, onDisk } = await startHub({ game: GAME });
    const body = { before: [file(INI)], after: EDITED };
    for (const query of ['', '?secret=', '?secret=guess']) {
      expect([await status(`panel${query}`, headers), await status(`save${query}`, headers, body)]).toEqual([403, 403]);
      expect(await connect(`panel${query}`, headers).opened).toContain('403');
    }
    expect(onDisk()).toBe(INI);
    expect([await connect(`panel?secret=${hub.secret}`, headers).opened, await save(EDITED, headers)]).toEqual([
      'open',
      200,
    ]);
  });

  test('nothing that is served without the secret holds it', async () => {
    const { hub, base } = await startHub();
    for (const route of ['', 'panel', 'panel.js', 'agent.js']) {
      expect(await (await fetch(`http://${base}${route}`)).text()).not.toContain(hub.secret);
    }
  });

  test.each([
    [{ origin: 'http://localhost:8000' }, 'open'],
    [{ origin: 'https://tunnel.example', host: 'tunnel.example' }, 'open'],
    [{ origin: 'https://tunnel.example', 'x-forwarded-host': 'tunnel.example' }, 'open'],
    [{ origin: 'https://other.example' }, '403'],
    [{ origin: 'null' }, '403'],
  ])('a device that calls Vite with %j: %s', async (headers, outcome) => {
    expect(await (await startHub()).connect('device', headers).opened).toContain(outcome);
  });

  test.each([
    [GAME, { referer: `${GAME}/` }, true],
    [GAME, { origin: 'http://127.0.0.1:3000' }, true],
    [GAME, { origin: 'http://192.168.1.2:3000', host: '192.168.1.2:5183' }, true],
    [GAME, { origin: 'http://localhost:3001' }, false],
    [GAME, { referer: 'http://localhost:3001/' }, false],
    [GAME, { origin: 'http://192.168.1.2:3001', host: '192.168.1.2:5183' }, false],
    [GAME, { origin: 'http://192.168.1.9:3000', host: '192.168.1.2:5183' }, false],
    ['https://game.example', { origin: 'https://game.example' }, true],
    [undefined, { origin: 'http://localhost:3001' }, true],
    [undefined, {}, false],
    [undefined, { referer: 'https://other.example/' }, false],
    [undefined, { referer: `${GAME}/`, origin: 'https://other.example' }, false],
    [undefined, { origin: 'http://rebound.example', host: 'rebound.example' }, false],
  ])('with the game at %s, %j gets the files: %s', async (game, headers, getsFiles) => {
    const { hub, base, connect } = await startHub({ game });
    hub.publish([file(INI)]);
    const [response] = await once(request(`http://${base}agent.js`, { headers }).end(), 'response');
    expect([response.statusCode, (await readText(response)).includes('r.Fog')]).toEqual([200, getsFiles]);
    expect(await connect('device', headers).opened).toContain(getsFiles ? 'open' : '403');
  });

  test("the QR code is of the game's address, without the secret", () => {
    expect(banner({ hub: 'http://localhost:5173/', phone: 'http://192.168.1.2:5173/' }, 'abc')).toMatch(
      /localhost:5173\/__cvarcade\/\?secret=abc\n *On a phone: http:\/\/192.168.1.2:5173\/\n.*█/,
    );
  });
});

describe('the secret', () => {
  test('outlasts the process, differs by project, and is kept where only its user can read it', async () => {
    const [root, other, state] = [folderWith({ 'a.ini': '' }), folderWith({ 'a.ini': '' }), folderWith({})];
    const secretOf = async (folder: string) => (await startServe(folder, { state })).secret;
    const [first, ofOther] = await Promise.all([secretOf(root), secretOf(other)]);
    expect([await secretOf(root), readdirSync(root)]).toEqual([first, ['a.ini']]);
    expect(ofOther).not.toBe(first);
    expect(statSync(join(state, 'cvarcade/key.pem')).mode & 0o077).toBe(process.platform === 'win32' ? 0o066 : 0);
  });

  test('is still there without a home folder to write in', async () => {
    const root = folderWith({ 'a.ini': '' });
    expect((await startServe(root, { state: join(root, 'a.ini') })).secret).toMatch(/^[\da-f]{32}$/);
  });
});

describe('a device', () => {
  test('speaks only for itself, and steers no other', async () => {
    const { connect, openPanel } = await startHub();
    const [panel, first] = [openPanel(), connect('device')];
    await expect.poll(() => first.heard).toContainEqual({ type: 'start' });
    const second = connect('device', { 'x-forwarded-for': '203.0.113.9' });
    await second.opened;
    const ask = { type: 'ask', id: 'theirs', game: 0, action: { type: 'unset', layer: 'console' } };
    const text = JSON.stringify({ frame: 0, ask });
    second.socket.send(text);
    await expect.poll(() => panel.heard).toContainEqual({ type: 'page', frame: 1, text });
    panel.socket.send(text.replace('theirs', 'ours'));
    await expect.poll(() => first.heard.filter(({ type }) => type === 'ask')).toEqual([{ ...ask, id: 'ours' }]);
  });

  test('and the panels are told when there is no room for it', async () => {
    const { connect, openPanel } = await startHub();
    const panel = openPanel();
    await Promise.all([panel, ...Array.from({ length: 100 }, () => connect('device'))].map(({ opened }) => opened));
    const extra = connect('device');
    const full = { type: 'full', reason: expect.stringContaining('takes 100 devices') };
    await expect.poll(() => extra.heard).toEqual([full]);
    await expect.poll(() => panel.heard).toContainEqual(full);
  });

  test.each(['null', '{', '{"frame":0,"ask":null}', '{"frame":0,"ask":{"type":"ask","id":"1","game":0}}'])(
    "never hears a panel's %s",
    async (text) => {
      const { connect, openPanel } = await startHub();
      const [panel, device] = [openPanel(), connect('device')];
      await Promise.all([panel.opened, device.opened]);
      panel.socket.send(text);
      await expect.poll(() => device.heard.at(-1)).toEqual({ type: 'stop' });
      expect(device.heard.map(({ type }) => type)).not.toContain('ask');
    },
  );

  test('is cut off when it floods, and is not live when it falls silent', async () => {
    const { connect, openPanel } = await startHub();
    const panel = openPanel();
    await panel.opened;
    const [flooding, silent] = [connect('device'), connect('device')];
    await Promise.all([flooding.opened, silent.opened]);
    for (let sent = 0; sent < 5000; sent++) flooding.socket.send('{"type":"beat"}');
    await expect.poll(() => panel.heard).toContainEqual(expect.objectContaining({ type: 'refused' }));
    await expect.poll(() => panel.heard).toContainEqual(expect.objectContaining({ type: 'device', answers: false }));
  });
});

describe('a save', () => {
  test('writes, makes a file, and leaves nothing else', async () => {
    const { save, onDisk, root } = await startHub();
    expect(await save([...EDITED, file('; new\n', 'DefaultDeviceProfiles.ini')])).toBe(200);
    expect([onDisk(), readdirSync(join(root, 'config'))]).toEqual([
      EDITED[0].text,
      ['Default.ini', 'DefaultDeviceProfiles.ini'],
    ]);
  });

  test.skipIf(process.platform === 'win32')('that runs out of room changes no file, and leaves none', async () => {
    const files = [file(INI, 'A.ini'), file(`${'; padding\n'.repeat(3200)}[SystemSettings]\na=1\n`, 'B.ini')];
    const root = folderWith(Object.fromEntries(files.map(({ name, text }) => [name, text])));
    // The first write past the limit is short, as on a disk that is nearly full.
    const { origin, secret } = await startServe(root, { launcher: ['sh', '-c', 'ulimit -f 16; exec "$0" "$@"'] });
    const after = files.map(({ name, text }) => file(text.replace('=1', '=2'), name));
    const body = JSON.stringify({ before: files, after });
    const response = await fetch(`${origin}/__cvarcade/save?secret=${secret}`, { method: 'POST', body });
    expect(await response.text()).toMatch(/^Nothing was saved.*too large/);
    expect(readdirSync(root).map((name) => file(readFileSync(join(root, name), 'utf8'), name))).toEqual(files);
  });

  test.skipIf(process.platform === 'win32')("keeps a file's mode, and a link a link", async () => {
    const { save, root } = await startHub();
    const [real, link] = [join(root, 'config/Default.ini'), join(root, 'config/Link.ini')];
    chmodSync(real, 0o664);
    symlinkSync(real, link);
    expect(await save([file(INI), file(EDITED[0].text, 'Link.ini')], {}, [file(INI), file(INI, 'Link.ini')])).toBe(200);
    expect([statSync(real).mode & 0o777, lstatSync(link).isSymbolicLink(), readFileSync(real, 'utf8')]).toEqual([
      0o664,
      true,
      EDITED[0].text,
    ]);
  });

  test('to a server that stays silent says so', async () => {
    const silent = createServer(() => {});
    await once(silent.listen(0, '127.0.0.1'), 'listening');
    onTestFinished(() => (silent.closeAllConnections(), void silent.close()));
    knownHub().url = `http://127.0.0.1:${silent.address().port}`;
    vi.useFakeTimers({ toFake: ['setTimeout'] });
    onTestFinished(() => void vi.useRealTimers());
    silent.on('request', () => vi.advanceTimersByTime(10_000));
    await expect(sendRevision({ before: [], after: [] })).rejects.toThrow(/did not answer in 10 seconds/);
  });

  test('leaves a file that has changed meanwhile', async () => {
    const { save, onDisk, root } = await startHub();
    writeFileSync(join(root, 'config/Default.ini'), `${INI}; mine`);
    expect([await save(EDITED), onDisk()]).toEqual([409, `${INI}; mine`]);
  });

  test.each(['../outside.ini', '../new.ini', 'a/b.ini', 'main.ts', '.hidden.ini', '..\\new.ini'])(
    'does not reach %s',
    async (name) => {
      const { save, onDisk, root } = await startHub();
      expect([await save([...EDITED, file('; x', name)]), onDisk()]).toEqual([409, INI]);
      expect(readdirSync(root, { recursive: true })).toHaveLength(3);
    },
  );

  test('is refused if a second file has the name of the first', async () => {
    const { save, onDisk } = await startHub();
    expect([await save([file(INI), file('; b')], {}, [file(INI), file('; a')]), onDisk()]).toEqual([409, INI]);
  });

  test('does not follow a link out of the folder', async () => {
    const { save, root } = await startHub();
    symlinkSync(join(root, 'outside.ini'), join(root, 'config/Link.ini'));
    expect(await save([file(INI), file('; x', 'Link.ini')], {}, [file(INI), file('', 'Link.ini')])).toBe(409);
    expect(readFileSync(join(root, 'outside.ini'), 'utf8')).toBe('');
  });

  test('is refused if it would fail the build', async () => {
    const uneven = [file(`${INI}r.Haze=1\n`)];
    const [lenient, strict] = [await startHub(), await startHub({ strict: true })];
    expect([await lenient.save([file('[Fog')]), await strict.save(uneven), await lenient.save(uneven)]).toEqual([
      409, 409, 200,
    ]);
  });
});

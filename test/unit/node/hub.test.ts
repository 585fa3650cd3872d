import { once } from 'node:events';
import { readdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { createServer, request } from 'node:http';
import { join } from 'node:path';
import { text as readText } from 'node:stream/consumers';
import { describe, expect, onTestFinished, test } from 'vitest';
import { WebSocket } from 'ws';
import { isDeveloper, SECRET } from '../../../core/node/hub/access.ts';
import { banner, createHub } from '../../../core/node/hub/index.ts';
import { folderWith } from '../../support/folder.ts';

const INI = '[Fog@0]\nr.Fog=0\n[Fog@1]\nr.Fog=1\n';
const file = (text: string, name = 'Default.ini') => ({ name, text });
const EDITED = [file(INI.replace('=1', '=2'))];

async function startHub({ strict = false, origins = [] } = {}) {
  const root = folderWith({ 'config/Default.ini': INI, 'outside.ini': '' });
  const hub = createHub({ paths: [join(root, 'config')], strict }, origins);
  const server = createServer((asked, answer) => hub.handle(asked, answer, () => answer.writeHead(404).end()));
  await once(server.on('upgrade', hub.upgrade).listen(0, '127.0.0.1'), 'listening');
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
  const save = (after, headers = {}, before = [file(INI)]) => status('save', headers, { before, after });
  return {
    root,
    base,
    hub,
    status,
    connect,
    save,
    onDisk: () => readFileSync(join(root, 'config/Default.ini'), 'utf8'),
  };
}

describe('access', () => {
  test.each([
    { 'x-forwarded-for': '203.0.113.9' },
    { forwarded: 'for=203.0.113.9' },
    { 'cf-connecting-ip': '203.0.113.9' },
    { 'x-real-ip': '203.0.113.9' },
    { host: 'rebound.example', origin: 'http://rebound.example' },
    { host: 'localhost.example' },
    { origin: 'https://other.example' },
    { origin: 'http://localhost:1' },
    { origin: 'null' },
    { 'sec-fetch-site': 'cross-site' },
  ])('%j gets 403 without the secret', async (headers) => {
    const { status, connect, save, onDisk } = await startHub();
    expect([await status('', headers), await status('?secret=guess', headers), await save(EDITED, headers)]).toEqual([
      403, 403, 403,
    ]);
    expect(await connect('panel', headers).opened).toContain('403');
    expect(onDisk()).toBe(INI);
    expect([
      await status(`?secret=${SECRET}`, headers),
      await connect(`panel?secret=${SECRET}`, headers).opened,
    ]).toEqual([200, 'open']);
  });

  test('another host is not the developer, whatever name it asks for', () => {
    const from = (remoteAddress: string) =>
      isDeveloper({ url: '/', socket: { remoteAddress }, headers: { host: 'localhost' } });
    expect(['192.168.1.9', '::ffff:10.0.0.2', '::1', '::ffff:127.0.0.1'].map(from)).toEqual([false, false, true, true]);
  });

  test("the game's own origin may save once it is named, and still not open the panel", async () => {
    const origin = 'http://localhost:3000';
    const { save, connect } = await startHub({ origins: [origin] });
    expect([await save(EDITED, { origin }), await connect('panel', { origin }).opened]).toEqual([
      200,
      expect.stringContaining('403'),
    ]);
  });

  test('another site is no device, and gets no files', async () => {
    const { hub, connect } = await startHub();
    hub.publish([file(INI)]);
    expect(await connect('device', { origin: 'https://other.example' }).opened).toContain('403');
    expect(await connect('device', { origin: 'http://rebound.example', host: 'rebound.example' }).opened).toContain(
      '403',
    );
    expect(await connect('device', { origin: 'http://192.168.1.2:3000', host: '192.168.1.2:5183' }).opened).toBe(
      'open',
    );
  });

  test.each([
    [{ referer: 'http://localhost:3000/' }, true],
    [{ origin: 'http://localhost:3000' }, true],
    [{ referer: 'http://192.168.1.2:3000/', host: '192.168.1.2:5183' }, true],
    [{}, false],
    [{ referer: 'https://other.example/' }, false],
    [{ referer: 'http://localhost:3000/', origin: 'https://other.example' }, false],
    [{ referer: 'http://rebound.example/', host: 'rebound.example' }, false],
  ])('the script that is asked for with %j has the files: %s', async (headers, hasFiles) => {
    const { hub, base } = await startHub();
    hub.publish([file(INI)]);
    const [response] = await once(request(`http://${base}agent.js`, { headers }).end(), 'response');
    expect([response.statusCode, (await readText(response)).includes('r.Fog')]).toEqual([200, hasFiles]);
  });

  test("the QR code is of the game's address", () => {
    expect(banner('http://localhost:5173/', 'http://192.168.1.2:5173/')).toMatch(
      /localhost:5173\/__cvarcade\/\n[^]*On a phone: http:\/\/192.168.1.2:5173\/\n.*█/,
    );
  });
});

describe('a device', () => {
  test('speaks only for itself, and steers no other', async () => {
    const { connect } = await startHub();
    const [panel, first] = [connect('panel'), connect('device')];
    await expect.poll(() => first.heard).toContainEqual({ type: 'start' });
    const second = connect('device', { 'x-forwarded-for': '203.0.113.9' });
    await second.opened;
    const text = JSON.stringify({ frame: 0, ask: { type: 'ask', id: 'theirs' } });
    second.socket.send(text);
    await expect.poll(() => panel.heard).toContainEqual({ type: 'page', frame: 1, text });
    panel.socket.send(text.replace('theirs', 'ours'));
    await expect.poll(() => first.heard.filter(({ type }) => type === 'ask')).toEqual([{ type: 'ask', id: 'ours' }]);
  });

  test('is cut off when it floods, and is not live when it falls silent', async () => {
    const { connect } = await startHub();
    const panel = connect('panel');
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

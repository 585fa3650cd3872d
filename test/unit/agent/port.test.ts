import { expect, it, onTestFinished, vi } from 'vitest';
import { readMessage, type Action, type FromAgent } from '../../../core/devtools/protocol/messages.ts';
import { startAgent } from '../../../overlay/agent/agent.ts';
import { addGame } from '../overlay/open-console.ts';

/** A tool on one end of a real channel, with the agent on the other. */
async function connect() {
  vi.stubGlobal('location', { href: 'http://localhost/' });
  const { port1: near, port2: far } = new MessageChannel();
  const stop = startAgent({
    send: (json) => far.postMessage(json),
    listen: (listener) => void (far.onmessage = ({ data }) => listener(data)),
  });
  onTestFinished(() => (stop(), near.close(), void vi.unstubAllGlobals()));
  const heard: FromAgent[] = [];
  near.onmessage = ({ data }) => heard.push(readMessage(data));
  const ofType = (type: string) => heard.filter((message) => message.type === type);
  near.postMessage(JSON.stringify({ type: 'start' }));
  await expect.poll(() => ofType('update')).toHaveLength(1);

  async function ask(action: Action) {
    const id = crypto.randomUUID();
    near.postMessage(JSON.stringify({ type: 'ask', id, game: 0, action }));
    return vi.waitUntil(() => ofType('reply').find((reply) => reply.id === id));
  }
  return { ask, ofType, printed: () => ofType('printed').flatMap(({ lines }) => lines) };
}

it('runs console lines beside the game, and sends what they print and what they changed', async () => {
  const { value } = addGame({ commands: { greet: { run: (name) => `Hello, ${name}.` } } });
  const { ask, printed, ofType } = await connect();
  await ask({ type: 'enter', text: 'r.DetailMode 1 | greet Ada | r.DetailMode 9' });
  expect(value('r.DetailMode')).toBe(1);
  expect(printed().filter(({ tone }) => tone !== 'echo')).toEqual([
    { tone: 'plain', text: 'r.DetailMode = "1"      LastSetBy: Console' },
    { tone: 'plain', text: 'Hello, Ada.' },
    { tone: 'error', text: expect.stringContaining('not "9"') },
  ]);
  expect(ofType('update').at(-1).overview.overrides).toEqual([{ layer: 'console', name: 'r.DetailMode', value: 1 }]);
});

it('completes a line', async () => {
  addGame();
  const { completions } = await (await connect()).ask({ type: 'complete', line: 'why r.det' });
  expect(completions).toEqual([{ text: 'r.DetailMode', line: 'why r.DetailMode', value: '2' }]);
});

it('drops the statements that are still to come when it is interrupted', async () => {
  let finish: () => void;
  const { value } = addGame({ commands: { wait: { run: () => new Promise<void>((done) => (finish = done)) } } });
  const { ask } = await connect();
  const entered = ask({ type: 'enter', text: 'wait | r.DetailMode 0' });
  await ask({ type: 'interrupt' });
  finish!();
  await entered;
  expect(value('r.DetailMode')).toBe(2);
});

it('puts kept experiments back once, however many agents the page has', async () => {
  const stored = new Map([['cvarcade:experiments:test', '{"values":{"r.DetailMode":0,"r.Late":1},"forced":{}}']]);
  vi.stubGlobal('sessionStorage', { getItem: (key) => stored.get(key), setItem: (key, text) => stored.set(key, text) });
  const { value, quality } = addGame();
  const first = await connect();
  await first.ask({ type: 'keep', keep: true });
  await first.ask({ type: 'write', layer: 'console', values: { 'r.DetailMode': 1 } });
  const send = vi.spyOn(quality.runtime, 'send');
  await connect();
  expect(send).not.toHaveBeenCalled();
  expect(value('r.DetailMode')).toBe(1);
});

it("says how many of a game's files are its adapters', and takes saved files in place of its own", async () => {
  const { quality, value, type } = addGame();
  quality.extend({ cvars: {}, config: [{ name: 'adapter', text: '[Fog@0]\nr.Fog=0' }] });
  await type({ 'r.DetailMode': 1 });
  const { ask, ofType } = await connect();
  await ask({
    type: 'configure',
    files: [{ name: 'New.ini', text: '[SystemSettings]\nr.DetailMode=1' }],
    unset: ['r.DetailMode'],
  });
  const { setup, overview } = ofType('update').at(-1);
  expect([setup.adapterFiles, setup.files.map(({ name }) => name)]).toEqual([1, ['adapter', 'New.ini']]);
  expect([value('r.DetailMode'), overview.overrides]).toEqual([1, []]);
});

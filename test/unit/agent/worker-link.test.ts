import { expect, it, onTestFinished, vi } from 'vitest';
import { HANG_UP_AFTER, HEARTBEAT, watchWorkerGames } from '../../../core/devtools/protocol/index.ts';
import { linkWorker } from '../../../overlay/agent/worker-link.ts';
import { relayWorkers } from '../../../overlay/agent/workers.ts';

const GAMES = JSON.stringify({ type: 'games', games: [{ key: 0, id: 'fog' }] });

/** Ports deliver in real time, which `expect.poll` would mix with the fake clock. */
async function until(isDone: () => unknown) {
  while (!isDone()) await new Promise(setImmediate);
}

it('drops a worker that falls silent, fails what was asked of it, and takes it back if it answers', async () => {
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] });
  const gone = vi.fn();
  const link = linkWorker(gone);
  let beats = 0;
  link.onmessage = ({ data, ports: [tool] }) => (data.type === 'beat' ? beats++ : tool.postMessage(GAMES));
  let inConsole = [];
  const stop = watchWorkerGames((games) => (inConsole = games));
  const relay = relayWorkers(vi.fn(), vi.fn());
  onTestFinished(() => (stop(), relay.close(), link.close(), void vi.useRealTimers()));
  relay.listen(true);
  const listed = () => [...inConsole, ...relay.games()].length;
  await until(() => listed() === 2 && beats === 1);

  const answer = inConsole[0].ask({ type: 'reset' });
  vi.advanceTimersByTime(HANG_UP_AFTER - 1);
  expect(listed()).toBe(2);
  vi.advanceTimersByTime(1);
  expect([listed(), gone.mock.calls.length, vi.getTimerCount()]).toEqual([0, 1, 0]);
  expect(await answer).toMatchObject({ error: 'The worker has stopped answering.' });

  link.postMessage({ type: 'beat' });
  await until(() => listed() === 2);
  vi.advanceTimersByTime(HEARTBEAT);
  await until(() => beats === 2);
});

// Drives WebKitGTK, which shares Safari's engine, by plain WebDriver: Puppeteer cannot.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { openDisplay } from './display.ts';
import { webKitDriverPath } from './install-browsers.ts';
import { freePort } from './site.ts';

/** WebDriver's characters for keys that have none. */
export const ENTER = '\uE006';
export const ESCAPE = '\uE00C';

export async function launchWebKit({ width = 800, height = 600 } = {}) {
  const path = webKitDriverPath();
  if (!path) throw new Error('No WebKit was found. Install webkit2gtk-driver, or set WEBKIT_DRIVER_PATH.');
  const display = await openDisplay();
  const port = await freePort();
  const env = { ...display.env, LIBGL_ALWAYS_SOFTWARE: '1' };
  const driver = spawn(path, [`--port=${port}`, '--host=127.0.0.1'], { env, stdio: 'ignore' });
  const stopped = once(driver, 'exit').finally(display.close);
  const stop = () => (driver.kill(), stopped);

  async function send(method: string, route: string, body?: object) {
    const response = await fetch(`http://127.0.0.1:${port}${route}`, { method, body: JSON.stringify(body) });
    const { value } = await response.json();
    if (!response.ok) throw new Error(`WebKit: ${value.error}: ${value.message}`);
    return value;
  }

  async function openSession() {
    // Not `vi.waitFor`, since a benchmark runs outside Vitest.
    const isUp = () => send('GET', '/status').catch(() => false);
    for (let tries = 600; tries && !(await isUp()); tries--) await sleep(50);
    const route = `/session/${(await send('POST', '/session', { capabilities: {} })).sessionId}`;
    await send('POST', `${route}/window/rect`, { width, height });
    return route;
  }

  const session = await openSession().catch(async (error) => (await stop(), Promise.reject(error)));
  const act = (source: object) => send('POST', `${session}/actions`, { actions: [source] });

  return {
    goto: (url: string) => send('POST', `${session}/url`, { url }),
    /** Runs an expression, or calls a function, in the page, and awaits the result. */
    evaluate: (code: string | ((...args: never[]) => unknown), ...args: unknown[]) =>
      send('POST', `${session}/execute/sync`, {
        script: typeof code === 'string' ? `return (${code})` : `return (${code.toString()})(...arguments)`,
        args,
      }),
    type: (text: string) =>
      act({
        type: 'key',
        id: 'keyboard',
        actions: Array.from(text).flatMap((value) => ['keyDown', 'keyUp'].map((type) => ({ type, value }))),
      }),
    click: ({ x, y }: { x: number; y: number }) =>
      act({
        type: 'pointer',
        id: 'mouse',
        actions: [
          { type: 'pointerMove', x: Math.round(x), y: Math.round(y) },
          ...['pointerDown', 'pointerUp'].map((type) => ({ type, button: 0 })),
        ],
      }),
    screenshot: async () => Buffer.from(await send('GET', `${session}/screenshot`), 'base64'),
    close: () => send('DELETE', session).finally(stop),
  };
}

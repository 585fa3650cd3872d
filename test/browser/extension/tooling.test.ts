import { execFileSync, spawn } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { expect, onTestFinished, test } from 'vitest';

const jiti = 'node_modules/jiti/lib/jiti-cli.mjs';

test('npm start keeps serving the development build when no browser will open', async () => {
  // Node stands in for a browser that dies at the start. The runner's own mode must not reach the build.
  const env = {
    ...process.env,
    NODE_ENV: undefined,
    DISPLAY: 'none',
    CHROME_PATH: process.execPath,
    FIREFOX_PATH: 'no-such-firefox',
  };
  const start = spawn(process.execPath, [jiti, 'extension/tooling/start.ts'], { env });
  onTestFinished(() => void start.kill());
  let output = '';
  start.stdout.on('data', (text) => (output += text));
  await expect
    .poll(() => output, { timeout: 100_000 })
    .toMatch(/Chromium did not open.*Firefox did not open.*no browser to open/s);
  const [url] = /http:\S+/.exec(output)!;
  expect(await (await fetch(`${url}main.ts`)).text()).toContain('"DEV": true');
});

test("each store's zip has the icons, and a manifest with its own browser's keys and access to localhost only", () => {
  const output = execFileSync(process.execPath, [jiti, 'extension/tooling/package.ts'], { encoding: 'utf8' });
  const [forChrome, forFirefox, source] = [...new Set(output.match(/cvarcade-[\w.-]+\.zip/g))].map((zip) =>
    readFileSync(`dist/${zip}`, 'latin1'),
  );
  for (const zip of [forChrome, forFirefox]) expect(zip).toContain('icons/128.png');
  const names = ['extension/relay/page.ts', 'package-lock.json', 'README.md', 'node_modules/', 'dist/', '.git/'];
  expect(names.filter((name) => source.includes(name))).toEqual(names.slice(0, 3));
  const [chrome, firefox] = ['chrome', 'firefox'].map((name) =>
    JSON.parse(readFileSync(`dist/${name}/manifest.json`, 'utf8')),
  );
  expect([chrome.background, firefox.background]).toEqual([
    { service_worker: 'background.js' },
    { scripts: ['background.js'] },
  ]);
  for (const { host_permissions } of [chrome, firefox]) {
    expect(host_permissions).toEqual(['*://*.localhost/*', '*://127.0.0.1/*', '*://[::1]/*']);
  }
});

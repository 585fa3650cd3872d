import { chmodSync, existsSync, readdirSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { host } from '../../support/browser.ts';
import { folderWith } from '../../support/folder.ts';
import { browserPath } from '../../support/install-browsers.ts';
import { bundle, pageWith } from '../../support/site.ts';
import { audit, pages, QUICK, startAudit } from './run-audit.ts';

let visits = 0;
const { url } = await host({
  get '/'() {
    visits++;
    return pageWith('/scenes.js');
  },
  '/scenes.js': await bundle('test/browser/audit/scenes.page.ts'),
  '/empty': pageWith('/gone.js', '<script>(function poll() { setTimeout(poll, 500); })()</script>'),
});
const isUnix = process.platform !== 'win32';

it('says what is wrong with each page, and goes on to the next', async () => {
  const paths = ['?lost', '?reloads=1', '?reloads=99', '?hangs', 'nowhere', 'empty'];
  const { code, failures, runs } = await audit(url, `${QUICK} --timeout 1 ${pages(...paths)}`);
  expect(Object.fromEntries(failures.map(({ page, message }) => [page, message]))).toEqual({
    '?lost': 'The game has lost its graphics context, and has not got it back.',
    '?reloads=99': expect.stringContaining('The page has loaded itself 5 times'),
    '?hangs': expect.stringContaining('busy for 1 s without a break, as in an endless loop'),
    nowhere: expect.stringContaining('answers 404'),
    empty: expect.stringMatching(/never draws[^]*--click[^]*could not load \/gone.js \(404\)/),
  });
  expect(runs).toMatchObject([{ page: '?lost' }, { page: '?reloads=1', drawCalls: 1 }]);
  expect(code).toBe(1);
});

describe('gives 2, a reason and no report', () => {
  const crash = "export default async (page) => (await page.createCDPSession()).send('Page.crash')";
  it.each([
    ['?title', '--profile Mobile_Lo', /Unknown profile .* Did you mean Mobile_Low/],
    ['?title', `${QUICK} --run r.MaxDRP`, /Unknown cvar or command "r.MaxDRP". Did you mean r.MaxDPR/],
    ['?title', `${QUICK} --set r.MaxDPR=high`, /r.MaxDPR takes a number/],
    ['?title', `${QUICK} --click Play`, /Nothing on the page says that.*\nIts buttons say "Start game"/],
    ['?title', `${QUICK} --click 200,10`, /off the screen, which is 160×90/],
    ['?title', `${QUICK} --script crash.js`, /The page crashed/, { files: { 'crash.js': crash } }],
    ['?title', '--script play.js', /There is no file play.js/],
    ['?title', '--json', /No browser could be started.*CHROME_PATH/, { env: { CHROME_PATH: 'no-such-browser' } }],
    ['dist', '--display 0x0', /at least 16 pixels/],
    ['dist', '--json', /There is no folder dist/],
    ['dist', '--out dist', /is not a report, and would be overwritten/, { files: { 'dist/index.html': 'The game' } }],
    ['dist', '--out report.json', /report.json is a file/, { files: { 'report.json': '{}' } }],
  ])('%s %s', async (target, flags, reason, options = {}) => {
    const { code, errors, cwd } = await audit(target.replace('?', `${url}/?`), flags, options);
    expect(errors).toMatch(reason);
    expect(code).toBe(2);
    expect(existsSync(join(cwd, 'cvarcade-report'))).toBe(false);
  });
});

it.runIf(isUnix)('tries the next browser, and keeps the cause of each that does not start', async () => {
  const bin = folderWith({
    chromium: '#!/bin/sh\necho "[1:FATAL:zygote.cc(1)] No usable sandbox!" >&2\nexit 1',
    'chromium-browser': `#!/bin/sh\nexec "${await browserPath('chrome')}" "$@"`,
  });
  for (const program of readdirSync(bin)) chmodSync(join(bin, program), 0o755);
  const [next, only] = await Promise.all([
    audit(`${url}/?bake`, QUICK, { env: { CHROME_PATH: '', PATH: bin + delimiter + process.env.PATH } }),
    audit(`${url}/?bake`, QUICK, { env: { CHROME_PATH: join(bin, 'chromium') } }),
  ]);
  expect(next.code).toBe(0);
  expect(only.errors).toMatch(/No browser could be started.*\n.*chromium: No usable sandbox!/);
});

it.runIf(isUnix)('leaves nothing behind after Ctrl+C', async () => {
  const [TMPDIR, before] = [folderWith({}), visits];
  const { child, ended } = startAudit(`${url}/?title`, `${QUICK} --wait 600`, { env: { TMPDIR } });
  await expect.poll(() => visits).toBeGreaterThan(before);
  expect(readdirSync(TMPDIR)).toHaveLength(1);
  child.kill('SIGINT');
  expect((await ended).code).toBe(130);
  expect(readdirSync(TMPDIR)).toEqual([]);
});

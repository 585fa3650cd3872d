import { execFileSync } from 'node:child_process';
import { resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { launchChromium } from '../support/chromium.ts';
import { browserPath } from '../support/install-browsers.ts';

const PROFILES = ['Mobile_Low', 'Mobile_Medium', 'Desktop_Low', 'Desktop_Epic'];

export default async function retake() {
  const flags = ['--landscape', ...PROFILES.flatMap((profile) => ['--profile', profile])];
  const env = { ...process.env, CHROME_PATH: await browserPath('chrome') };
  execFileSync(process.execPath, ['dist/lib/cli.js', 'audit', 'dist/demo', ...flags], { env, stdio: 'inherit' });
  const browser = await launchChromium({ defaultViewport: { width: 1240, height: 940 } });
  try {
    const page = await browser.newPage();
    await page.goto(pathToFileURL(resolve('cvarcade-report/index.html')).href);
    await page.screenshot({ path: 'docs/images/audit.png' });
  } finally {
    await browser.close();
  }
}

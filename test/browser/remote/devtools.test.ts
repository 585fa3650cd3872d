import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { launchWithExtension } from '../../support/devtools.ts';
import { folderWith } from '../../support/folder.ts';
import { drive } from '../extension/panel.ts';
import { FILES, INI, startVite } from './project.ts';

test("the DevTools panel tunes a core in a worker, and saves through the page's hub", async () => {
  const root = folderWith(FILES);
  const { server, url, panelUrl } = await startVite(root);
  onTestFinished(() => server.close());
  const chromium = await launchWithExtension();
  onTestFinished(() => chromium.browser.close());
  const page = await chromium.browser.newPage();
  await page.goto(panelUrl);
  await page.goto(`${url}worker.html`);
  const panel = drive(await chromium.openPanel(page));
  await panel.edit('r.Shadows', '3');
  await panel.click('::-p-xpath(//button[. = "Save"])');
  await panel.press('Write the files');
  await expect.poll(() => panel.text('[role=status]')).toContain('Saved r.Shadows=3');
  expect(readFileSync(join(root, 'config/DefaultScalability.ini'), 'utf8')).toBe(INI.replace('=2', '=3'));
  expect(await panel.text('[data-cvar="r.Shadows"]')).toContain('ShadowQuality@1');
});

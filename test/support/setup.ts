import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { TestProject } from 'vitest/node';
import { browserPath, webKitDriverPath } from './install-browsers.ts';

export default async function setup(project: TestProject) {
  // Browsers are installed up front, so that no test's time limit has to cover a download.
  process.env.CHROME_PATH = await browserPath('chrome');
  process.env.FIREFOX_PATH = await browserPath('firefox');
  // Where there is none, only its own tests fail.
  webKitDriverPath();

  // A shared browser ends with its worker, too late to remove its own profile.
  const profiles = mkdtempSync(join(tmpdir(), 'cvarcade-profiles-'));
  project.provide('profiles', profiles);
  return () => rmSync(profiles, { recursive: true, force: true, maxRetries: 10 });
}

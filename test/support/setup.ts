import { mkdtempSync } from 'node:fs';
import { rm } from 'node:fs/promises';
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
  // One that is still closing writes new files, which `rmSync` would not look for again.
  return () => rm(profiles, { recursive: true, force: true, maxRetries: 10 });
}

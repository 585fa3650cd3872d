import { browserPath, webKitDriverPath } from './install-browsers.ts';

/** Installs browsers up front, so that no test's time limit has to cover a download. */
export default async function setup() {
  process.env.CHROME_PATH = await browserPath('chrome');
  process.env.FIREFOX_PATH = await browserPath('firefox');
  // Where there is none, only its own tests fail.
  webKitDriverPath();
}

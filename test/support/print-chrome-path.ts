// For `.ci/run`: the Chromium that the tests use, which may be a download that is on no PATH.
import { browserPath } from './install-browsers.ts';

console.log(await browserPath('chrome'));

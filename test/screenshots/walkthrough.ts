import { ROOT, run, tool, USER_ENV } from '../unit/package/package.ts';

/** The test that follows the walk-through stops wherever it has a picture. */
export default async function retake() {
  USER_ENV.SCREENSHOTS = '1';
  await run(ROOT, tool('vitest'), 'run', 'test/browser/walkthrough');
}

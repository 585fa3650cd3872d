import { onTestFinished, TestRunner } from 'vitest';

type Close = () => void | Promise<void>;

const ofFile: Close[] = [];

/** Calls `close` when the running test ends or, outside a test, when the file does. */
export function cleanUp(close: Close) {
  if (TestRunner.getCurrentTest()) onTestFinished(close);
  else ofFile.push(close);
}

export async function cleanUpFile() {
  await Promise.all(ofFile.splice(0).map(async (close) => close()));
}

import type { Frame, Page } from 'puppeteer-core';

/** Calls functions in a page with the exports of one of its modules. They travel as text, so they close over nothing. */
export function runnerIn<Exports>(place: Page | Frame, url = '/page.js') {
  return async <Args extends unknown[], Result>(work: (exports: Exports, ...args: Args) => Result, ...args: Args) => {
    // As text, since the test runner would rewrite the import.
    const exports = await place.evaluateHandle(`import(${JSON.stringify(url)})`);
    return exports.evaluate(work as never, ...args) as Promise<Awaited<Result>>;
  };
}

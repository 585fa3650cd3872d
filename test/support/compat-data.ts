import { createRequire } from 'node:module';
import type { CompatData, Identifier } from '@mdn/browser-compat-data';

/** MDN's tables. They are 19 MB of JSON, which the test runner would be slow to import. */
export const COMPAT: CompatData = createRequire(import.meta.url)('@mdn/browser-compat-data');

export type Browsers = { safari_ios: number; chrome_android: number };

/** The oldest browsers that the README claims. */
export const OLDEST = {
  game: { safari_ios: 15.4, chrome_android: 98 },
  overlay: { safari_ios: 16.4, chrome_android: 100 },
} satisfies Record<string, Browsers>;

/** Whether all these browsers have a feature, under its own name and with no flag. */
export const isIn = (browsers: Browsers, feature: Identifier, { prefixed = false } = {}) =>
  Object.entries(browsers).every(([browser, version]) =>
    [feature.__compat?.support[browser as keyof Browsers] ?? []]
      .flat()
      .filter(({ flags, prefix, alternative_name }) => !flags && !alternative_name && (prefixed || !prefix))
      .some(({ version_added }) => parseFloat(String(version_added).replace('≤', '')) <= version),
  );

/** The globals of the language and of the web, each with its members. */
export const GLOBALS: Record<string, Identifier> = { ...COMPAT.api, ...COMPAT.javascript.builtins };

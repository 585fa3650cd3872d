import { resolve } from 'node:path';
import source from '../../manifest.json' with { type: 'json' };
import pkg from '../../package.json' with { type: 'json' };

export const fromRoot = (...path: string[]): string => resolve(import.meta.dirname, '../..', ...path);

const { background, minimum_chrome_version, browser_specific_settings, ...common } = {
  ...source,
  version: pkg.version,
};

/** By folder under `dist`. Each browser complains of the keys that are meant for the other. */
export const MANIFESTS = {
  chrome: { ...common, minimum_chrome_version, background: { service_worker: background.service_worker } },
  firefox: { ...common, browser_specific_settings, background: { scripts: background.scripts } },
};

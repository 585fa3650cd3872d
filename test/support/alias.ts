import { fileURLToPath } from 'node:url';
import tsconfig from '../../tsconfig.json' with { type: 'json' };

/** Lets tests and their pages import the package by its public names, straight from the source. */
export const alias = Object.entries(tsconfig.compilerOptions.paths).map(([name, [file]]) => ({
  find: new RegExp(`^${name}$`),
  replacement: fileURLToPath(new URL(`../../${file}`, import.meta.url)),
}));

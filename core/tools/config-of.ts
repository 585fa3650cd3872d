import { compile, type Config } from '../config/compile.ts';
import type { Setup } from '../protocol.ts';

const compiled = new WeakMap<Setup, Config>();

/** A game's declarations, groups, profiles and rules, compiled once for each setup. */
export function configOf(setup: Setup): Config {
  if (!compiled.has(setup)) compiled.set(setup, compile(setup));
  return compiled.get(setup)!;
}

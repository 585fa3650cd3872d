// `cvarcade/config`. The Vite plugin serves the game's ini files in place of this module, which only gives it a type.
import type { ConfigInput } from '../kernel/runtime/index.ts';

function missingPlugin(): ConfigInput {
  throw new Error("Importing 'cvarcade/config' needs the plugin from 'cvarcade/vite' in the Vite config.");
}

const config: ConfigInput = missingPlugin();
export default config;

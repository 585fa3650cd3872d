import { createHmac, randomBytes } from 'node:crypto';
import { appendFileSync, mkdirSync, readFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { dirname, join, resolve } from 'node:path';

const KEY_BYTES = 32;

/** Outside the project, so that no dev server serves it. Should a project hold the home folder, Vite refuses any `.pem`. */
const keyFile = (): string => join(process.env.XDG_STATE_HOME || join(homedir(), '.local/state'), 'cvarcade/key.pem');

/** For a home folder that cannot be written. An open panel then still outlives Vite's own restarts. */
const PROCESS_KEY = randomBytes(KEY_BYTES);

function userKey(): Buffer {
  try {
    const file = keyFile();
    mkdirSync(dirname(file), { recursive: true });
    // Servers that start together each append, and all then read the first one's bytes.
    const read = (): Buffer => readFileSync(file).subarray(0, KEY_BYTES);
    appendFileSync(file, '', { mode: 0o600 });
    if (read().length < KEY_BYTES) appendFileSync(file, randomBytes(KEY_BYTES));
    return read();
  } catch {
    return PROCESS_KEY;
  }
}

/** The same at every start, and different for each project, so that an address which is shared opens only that one. */
export const secretFor = (configPath: string): string =>
  createHmac('sha256', userKey()).update(resolve(configPath)).digest('hex').slice(0, 32);

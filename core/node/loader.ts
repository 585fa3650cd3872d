// `cvarcade/loader`, for webpack and Turbopack.
import { decodeIni, withoutComments } from './read-config.ts';

/** Asks for the file's bytes, since it may be UTF-16. */
export const raw = true;

/** Makes an ini file a module that exports its text. Only a development build keeps the comments. */
export default function iniLoader(this: { mode?: string }, bytes: Uint8Array): string {
  const file = { name: '', text: decodeIni(bytes) };
  const { text } = (this.mode ?? process.env.NODE_ENV) === 'development' ? file : withoutComments(file);
  return `export default ${JSON.stringify(text)};\n`;
}

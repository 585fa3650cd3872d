import { readdirSync, readFileSync, statSync } from 'node:fs';
import { basename, join, relative, resolve } from 'node:path';
import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js';
import { MAX_FILE_SIZE, readLines, TOO_LARGE, type ConfigFile } from '../kernel/config/index.ts';

export interface DiskFile extends ConfigFile {
  path: string;
}

/** Editors and archivers leave hidden files beside the real ones. */
export const isIniFile = (path: string): boolean => /^[^.].*\.ini$/i.test(basename(path));

/** UTF-8, unless a byte order mark says UTF-16. */
export const decodeIni = (bytes: Uint8Array): string => legacyHookDecode(bytes, 'utf-8');

function layeringKey(name: string): string {
  const key = name.toLowerCase();
  return (key.startsWith('base') ? '0' : key.startsWith('default') ? '1' : '2') + key;
}

/** The ini files in a folder's subfolders, at any depth. */
function nestedIniFiles(folder: string, isNested = false): string[] {
  try {
    return readdirSync(folder, { withFileTypes: true }).flatMap((entry) => {
      const path = join(folder, entry.name);
      if (!entry.isDirectory()) return isNested && isIniFile(path) ? path : [];
      return /^(\.|node_modules$)/.test(entry.name) ? [] : nestedIniFiles(path, true);
    });
  } catch {
    // A file, or a folder that is closed to this user.
    return [];
  }
}

/** Unreal keeps a folder for each platform, which would set every device's values if it were read. */
export function skippedFiles(paths: string[], read: DiskFile[]): string[] {
  const known = new Set(read.map(({ path }) => resolve(path)));
  return [...new Set(paths.flatMap((path) => nestedIniFiles(path)))].filter((path) => !known.has(resolve(path)));
}

function iniFilesAt(path: string): string[] {
  if (!statSync(path).isDirectory()) return [path];
  const files = readdirSync(path)
    .filter(isIniFile)
    .sort((a, b) => (layeringKey(a) < layeringKey(b) ? -1 : 1))
    .map((name) => join(path, name))
    .filter((file) => statSync(file).isFile());
  if (files.length) return files;
  const [nested] = nestedIniFiles(path);
  throw new Error(`There is no .ini file in ${path}.${nested ? ` Subfolders are not read: ${nested} is in one.` : ''}`);
}

/**
 * Reads files, and folders as `Base*`, `Default*`, then the rest. Throws when one cannot be read.
 * Files that share a name are told apart by their paths from `root`.
 */
export function readConfig(paths: string[], root = '.'): DiskFile[] {
  const files = paths.flatMap(iniFilesAt);
  const namesDiffer = new Set(files.map((path) => basename(path))).size === files.length;
  return files.map((path) => {
    if (statSync(path).size > MAX_FILE_SIZE) throw new Error(`${path}: ${TOO_LARGE}`);
    return {
      path,
      name: namesDiffer ? basename(path) : relative(root, path),
      text: decodeIni(readFileSync(path)),
    };
  });
}

/** A path on the developer's machine has no place in the game. */
export const shipped = (files: DiskFile[]): ConfigFile[] => files.map(({ name, text }) => ({ name, text }));

/** A file as the game reads it: without comments, and with each line at its own number. */
export function withoutComments(file: ConfigFile): ConfigFile {
  const rows: string[] = [];
  // A last backslash would be read as continuing the line, so it gets another for that.
  for (const { line, text } of readLines(file, () => undefined)) rows[line - 1] = text.replace(/\\$/, '$&$&');
  return { name: file.name, text: rows.join('\n') };
}

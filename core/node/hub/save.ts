import { accessSync, constants, existsSync, lstatSync, readFileSync, realpathSync, statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import * as v from 'valibot';
import { check } from '../../devtools/check/index.ts';
import { newFaults, type ConfigFile, type Diagnostic } from '../../kernel/config/index.ts';
import { isIniFile, readConfig, type DiskFile } from '../read-config.ts';
import { fails, formatFindings, readProject } from '../read-project.ts';
import { encodeLike } from './encoding.ts';
import { writeFiles } from './write-files.ts';

export interface Project {
  /** The config's files and folders. */
  paths: string[];
  cvars?: string;
  root?: string;
  /** Whether a warning fails the build, and so must not be saved either. */
  strict?: boolean;
}

// A device could pass off a second file of one name as the first, behind a diff that shows none of it.
const fileList = v.pipe(
  v.array(v.object({ name: v.string(), text: v.string() })),
  v.check((files) => new Set(files.map(({ name }) => name)).size === files.length, 'Two files have one name.'),
);
const revisionSchema = v.object({ before: fileList, after: fileList });

const isFolder = (path: string): boolean => statSync(path).isDirectory();

function pathForNew(name: string, { paths }: Project): string {
  const folder = paths.findLast(isFolder);
  if (!folder) throw new Error(`Make ${name}, and add it to the config's list of files.`);
  const path = join(folder, name);
  if (!/^\w[\w.-]*$/.test(name) || lstatSync(path, { throwIfNoEntry: false }))
    throw new Error(`${name} cannot be made.`);
  return path;
}

/** A link in the folder may lead anywhere. */
function requireWritable(path: string, { paths }: Project): void {
  const exists = existsSync(path);
  const real = exists ? realpathSync(path) : join(realpathSync(dirname(path)), 'new.ini');
  const folders = paths.map((one) => realpathSync(isFolder(one) ? one : dirname(one)));
  if (!isIniFile(path) || !isIniFile(real) || !folders.includes(dirname(real))) {
    throw new Error(`${path} is no ini file in the config folder.`);
  }
  // Renaming over a file would pass by the read-only flag with which Perforce marks one that is not checked out.
  accessSync(exists ? path : dirname(path), constants.W_OK);
}

/** Writes the files that a revision changes: all of them or, throwing the reason, none. */
export async function saveRevision(json: string, project: Project): Promise<void> {
  const { before, after } = v.parse(revisionSchema, JSON.parse(json));
  const { files: ownFiles, sources } = await readProject(project.paths, project.cvars, project.root);
  const adapters = sources.files.slice(0, -ownFiles.length);
  // Nothing waits from here on, so two saves cannot overlap.
  const onDisk = readConfig(project.paths, project.root);
  const textIn = (files: ConfigFile[], name: string): string | undefined =>
    files.find((file) => file.name === name)?.text;
  const changed = after.filter(({ name, text }) => text !== textIn(before, name));
  const stale = [...onDisk, ...changed].find(({ name }) => textIn(onDisk, name) !== textIn(before, name));
  if (stale) throw new Error(`${stale.name} on disk is not what the game is running. It may have changed meanwhile.`);

  const edited = changed.map((file): DiskFile => ({
    ...file,
    path: onDisk.find(({ name }) => name === file.name)?.path ?? pathForNew(file.name, project),
  }));
  for (const { path } of edited) requireWritable(path, project);
  const result = [...new Map([...onDisk, ...edited].map((file) => [file.name, file])).values()];
  const faultsIn = (files: ConfigFile[]): Diagnostic[] =>
    check([...adapters, ...files], sources).filter((found) => fails(found, project.strict));
  const faults = newFaults(faultsIn(result), faultsIn(onDisk));
  if (faults.length) throw new Error(`It would fail the build: ${formatFindings(faults, [])}`);

  writeFiles(
    edited.map(({ path, text }) => ({ path, content: existsSync(path) ? encodeLike(readFileSync(path), text) : text })),
  );
}

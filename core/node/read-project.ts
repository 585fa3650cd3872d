import { formatDiagnostic, type ConfigFile, type Diagnostic, type Sources } from '../kernel/config/index.ts';
import type { Declarations } from '../kernel/cvars/index.ts';
import { sourcesOf } from '../kernel/runtime/index.ts';
import { findAdapters } from './find-adapters.ts';
import { loadCvars } from './load-cvars.ts';
import { readConfig, skippedFiles, type DiskFile } from './read-config.ts';

export interface ProjectOnDisk {
  /** The project's own files. */
  files: DiskFile[];
  /** Those, above the default levels of its adapters. */
  sources: Sources;
  /** A warning for each ini file that was passed over. */
  skipped: Diagnostic[];
}

const SKIPPED =
  'This file is not read, as it is in a subfolder. List it to apply it to every device, or move its cvars to a profile.';

export async function readProject(paths: string[], cvarsFile?: string, root?: string): Promise<ProjectOnDisk> {
  const files = readConfig(paths, root);
  const declared = cvarsFile === undefined ? undefined : await loadCvars(cvarsFile);
  const own = declared?.cvars ?? {};
  const exported = (declared?.adapters ?? []).map((adapter) => sourcesOf(adapter, own));
  const isExported = ({ name }: ConfigFile): boolean => exported.some((one) => one.files[0]?.name === name);
  const imported = (await findAdapters(paths[0]!, root)).map((adapter) => sourcesOf(adapter, own));
  const adapters = [...imported.filter((one) => !one.files.some(isExported)), ...exported];
  return {
    files,
    sources: {
      // Without the game's own declarations, those of its adapters would make every other name look wrong.
      cvars: declared && (Object.assign({}, ...adapters.map(({ cvars }) => cvars), own) as Declarations),
      files: [...adapters.flatMap((one) => one.files), ...files],
    },
    skipped: skippedFiles(paths, files).map((file) => ({
      severity: 'warning',
      code: 'not-applied',
      file,
      line: 0,
      message: SKIPPED,
    })),
  };
}

export const fails = ({ severity }: Diagnostic, strict = false): boolean => strict || severity === 'error';

/** Names each file by its path, so that a terminal or an editor can open it. */
export function formatFindings(diagnostics: Diagnostic[], files: DiskFile[]): string {
  const paths = new Map(files.map(({ name, path }) => [name, path]));
  return diagnostics
    .map((found) => formatDiagnostic({ ...found, file: paths.get(found.file) ?? found.file }))
    .join('\n');
}

import { parseArgs } from 'node:util';
import { check } from '../../devtools/check/index.ts';
import { counted } from '../../kernel/support/index.ts';
import { fails, formatFindings, readProject } from '../read-project.ts';
import { requirePaths, text, toggle } from './flags.ts';
import { print, printable, printJson } from './output.ts';

export async function checkCommand(args: string[]): Promise<number> {
  const options = { cvars: text, strict: toggle, json: toggle };
  const { values: flags, positionals } = parseArgs({ args, options, allowPositionals: true });
  const { files, sources, skipped } = await readProject(requirePaths(positionals), flags.cvars);
  const diagnostics = [...check(sources.files, sources), ...skipped];

  if (flags.json) {
    printJson({ diagnostics });
  } else {
    const errors = diagnostics.filter((found) => fails(found)).length;
    if (diagnostics.length) print(printable(formatFindings(diagnostics, files)));
    print(
      `${counted(errors, 'error')} and ${counted(diagnostics.length - errors, 'warning')} in ${counted(files.length, 'file')}`,
    );
  }
  return diagnostics.some((found) => fails(found, flags.strict)) ? 1 : 0;
}

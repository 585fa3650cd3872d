import { parseArgs } from 'node:util';
import { budgetFor, FIGURE_TITLES, showFigure } from '../../devtools/inspect/index.ts';
import { FIGURES } from '../../kernel/config/index.ts';
import { cvar } from '../../kernel/cvars/index.ts';
import { counted } from '../../kernel/support/index.ts';
import { audit, requireFreeFolder, titleOf, writeReport, type Audit } from '../audit/index.ts';
import { readFlag, text, texts, toggle } from './flags.ts';
import { print, printable, printJson, printTable } from './output.ts';
import { warnOfIdleState } from './resolve.ts';

const OPTIONS = { profile: texts, state: texts, run: texts, wait: text, landscape: toggle, out: text, json: toggle };

function printAudit({ runs, failures, inversions }: Audit): void {
  const rows = runs.map((run) => [
    titleOf(run),
    ...FIGURES.map((figure) => {
      const budget = budgetFor(figure, run.budgets);
      return showFigure(run.figures[figure]) + (budget ? ` / ${budget.limit}` : '');
    }),
  ]);
  printTable([['Profile', ...FIGURES.map((figure) => FIGURE_TITLES[figure])], ...rows]);
  const lines = [
    ...runs.flatMap((run) => run.notes.map((note) => `note: ${titleOf(run)}: ${note}`)),
    ...inversions.map((inversion) => `note: ${inversion}`),
    ...failures.map(({ profile, message }) => `failed: ${profile}: ${message}`),
  ];
  if (lines.length) print(printable(`\n${lines.join('\n')}`));
}

export async function auditCommand(args: string[]): Promise<number> {
  const { values: flags, positionals } = parseArgs({ args, options: OPTIONS, allowPositionals: true });
  if (positionals.length !== 1) throw new Error("Name one folder that has the game's build, or the game's address.");
  const { out = 'cvarcade-report' } = flags;
  requireFreeFolder(out);
  const result = await audit(positionals[0]!, {
    profiles: flags.profile,
    states: flags.state,
    landscape: flags.landscape,
    lines: flags.run ?? [],
    wait: readFlag('wait', flags.wait, cvar.float(0, { min: 0, max: 600 })) ?? 0,
    onConfig: (config) => flags.state?.forEach((state) => warnOfIdleState(state, config)),
    onProgress: (line) => console.error(printable(line)),
  });
  const { runs, failures } = result;
  const { index, screenshots } = writeReport(result, out);

  if (flags.json) {
    printJson({
      runs: runs.map(({ device, state = null, figures }, at) => ({
        profile: device.name,
        state,
        ...figures,
        screenshot: screenshots[at],
      })),
      failures,
    });
  } else {
    printAudit(result);
    print(`\n${counted(failures.length, 'failure')} in ${counted(runs.length, 'run')}. The report is ${index}`);
  }
  return failures.length ? 1 : 0;
}

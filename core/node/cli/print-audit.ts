import { budgetFor, FIGURE_TITLES, showFigure } from '../../devtools/inspect/index.ts';
import { FIGURES } from '../../kernel/config/index.ts';
import { savingOf, SAVINGS, showSaving, titleOf, type Audit, type Pictures, type Run } from '../audit/index.ts';
import { print, printable, printTable } from './output.ts';

/** What several runs say is said once. */
function notesOf({ runs, notes }: Audit): string[] {
  const said = [...new Set(runs.flatMap((run) => run.notes))].map((note) => {
    const sayers = runs.filter((run) => run.notes.includes(note));
    return sayers.length === runs.length ? note : `${sayers.map(titleOf).join(', ')}: ${note}`;
  });
  return [...said, ...notes];
}

function rowOf(run: Run): string[] {
  const against = (figure: Parameters<typeof budgetFor>[0], shown: string): string => {
    const budget = budgetFor(figure, run.budgets);
    return budget ? `${shown} / ${budget.limit}` : shown;
  };
  return [
    titleOf(run),
    ...FIGURES.map((figure) => against(figure, showFigure(run.figures[figure]))),
    against('likeness', run.figures.likeness?.toFixed(3) ?? '?'),
  ];
}

export function printAudit(audit: Audit): void {
  const { runs, failures, findings } = audit;
  printTable([['Profile', ...FIGURES.map((figure) => FIGURE_TITLES[figure]), 'Likeness'], ...runs.map(rowOf)]);
  const savings = runs
    .filter(({ best }) => best)
    .map((run) => [titleOf(run), ...SAVINGS.map((figure) => showSaving(savingOf(run, figure)))]);
  if (savings.length) {
    print('\nSaved, against the best settings on the same screen:');
    printTable([['Profile', 'Draw calls', 'Triangles', 'Pixels', 'Memory'], ...savings]);
  }
  if (findings.length) print('\nWhat to fix, largest first:');
  for (const [index, { profile, message, fix, code }] of findings.entries()) {
    const advice = [fix, ...(code?.split('\n').map((line) => `  ${line}`) ?? [])].map((line) => `\n   ${line}`);
    print(printable(`${index + 1}. ${profile}: ${message}${advice.join('')}`));
  }
  const lines = [
    ...notesOf(audit).map((note) => `note: ${note}`),
    ...failures.map(({ profile, message }) => `failed: ${profile}: ${message}`),
  ];
  if (lines.length) print(printable(`\n${lines.join('\n')}`));
}

export type Json = Record<'runs' | 'failures' | 'findings' | 'notes', object[]>;

export function jsonOf(audit: Audit, pictures: Pictures[], page?: string): Json {
  const runs = audit.runs.map((run, index) => {
    const { screenshot, best, map } = pictures[index]!;
    const { ssim, colour, worstTile } = run.comparison ?? {};
    return {
      page,
      profile: run.device.name,
      state: run.state ?? null,
      ...run.figures,
      screenshot,
      saved: Object.fromEntries(SAVINGS.map((figure) => [figure, savingOf(run, figure)])),
      best: run.best && { ...run.best.figures, screenshot: best },
      comparison: run.comparison && { ssim, colour, worstTile, map },
      passes: run.breakdown?.passes,
      objects: run.breakdown?.objects,
    };
  });
  return {
    runs,
    failures: audit.failures.map((failure) => ({ page, ...failure })),
    findings: audit.findings.map((finding) => ({ page, ...finding })),
    notes: notesOf(audit).map((message) => ({ page, message })),
  };
}

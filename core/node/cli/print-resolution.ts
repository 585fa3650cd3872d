import { describeEntry, describeVerdict } from '../../devtools/inspect/index.ts';
import type { Resolution } from '../../kernel/cascade/index.ts';
import { formatPlace, type Entry } from '../../kernel/config/index.ts';
import { keyOf } from '../../kernel/cvars/index.ts';
import { counted } from '../../kernel/support/index.ts';
import { print, printJson, printTable } from './output.ts';

const byName = (a: string, b: string): number => (keyOf(a) < keyOf(b) ? -1 : 1);

const claimOf = ({ value, layer, source, file, line }: Entry): object => ({ value, layer, source, file, line });

const headOf = ({ tier, selection: { profile, chain } }: Resolution): object => ({ profile, tier, chain });

export function printResolution(resolution: Resolution, json = false): void {
  const { tier, selection, stacks } = resolution;
  const rows = [...stacks.keys()].sort(byName).flatMap((name) => {
    const [winner, ...losers] = stacks.get(name)!;
    return winner ? { name, winner, losers } : [];
  });
  if (json) {
    const cvars = rows.map(({ name, winner, losers }) => [
      name,
      { ...claimOf(winner), overridden: losers.map(claimOf) },
    ]);
    const rules = selection.rules.map((rule) => ({ ...rule, tried: undefined, reason: describeVerdict(rule) }));
    return printJson({ ...headOf(resolution), rules, cvars: Object.fromEntries(cvars) });
  }

  printTable([
    ['Profile', selection.profile],
    ['Chain', selection.chain.join(' > ')],
    ['Tier', `${tier}; the device is ${selection.own.tier}. ${selection.own.reason}.`],
    ...selection.rules
      .filter(({ outcome }) => outcome !== 'skipped')
      .map((rule) => ['Rule', `${formatPlace(rule)} (${rule.profile}) ${rule.outcome}: ${describeVerdict(rule)}`]),
    [],
  ]);
  const beaten = (losers: Entry[]): string =>
    losers.flatMap(({ value, source, layer }) => (layer === 'default' ? [] : `${value} (${source})`)).join(', ');
  printTable([
    ['Cvar', 'Value', 'Set by', 'Over'],
    ...rows.map(({ name, winner, losers }) => [name, `${winner.value}`, describeEntry(winner), beaten(losers)]),
  ]);
}

export function printDifferences(left: Resolution, right: Resolution, json = false): void {
  const rows = [...left.stacks.keys()]
    .sort(byName)
    .map((name) => ({ name, sides: [left, right].map(({ stacks }) => stacks.get(name)![0]) }))
    .filter(({ sides }) => sides[0]?.value !== sides[1]?.value);
  if (json) {
    const differences = rows.map(({ name, sides }) => [name, sides.map((entry) => (entry ? claimOf(entry) : null))]);
    return printJson({ profiles: [left, right].map(headOf), differences: Object.fromEntries(differences) });
  }

  const cells = (entry?: Entry): string[] => (entry ? [`${entry.value}`, entry.source] : ['(unset)', '']);
  printTable([
    ['Cvar', left.selection.profile, 'Set by', right.selection.profile, 'Set by'],
    ...rows.map(({ name, sides }) => [name, ...sides.flatMap(cells)]),
  ]);
  print(counted(rows.length, 'difference'));
}

// Runs one suite, `test/bench/<suite>/suite.ts`, whose default export resolves to its named figures.
import { readdirSync } from 'node:fs';
import { parseArgs } from 'node:util';

const suites = readdirSync('test/bench', { withFileTypes: true })
  .filter((entry) => entry.isDirectory())
  .map((entry) => entry.name);
const { values, positionals } = parseArgs({ options: { json: { type: 'boolean' } }, allowPositionals: true });
const [suite = ''] = positionals;

if (suites.includes(suite)) {
  const { default: measure } = await import(`./${suite}/suite.ts`);
  const figures: Record<string, number> = await measure();
  const rounded = Object.fromEntries(Object.entries(figures).map(([name, value]) => [name, +value.toPrecision(4)]));
  if (values.json) console.log(JSON.stringify(rounded));
  else console.table(rounded);
} else {
  console.error(`Usage: npm run bench -- <${suites.join('|')}> [--json]`);
  process.exitCode = 2;
}

// The report: one page, with its screenshots beside it.
import { existsSync, mkdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { budgetFor, FIGURE_TITLES, isOver, showFigure, summaryOf, tablesOf } from '../../devtools/inspect/index.ts';
import { FIGURES, formatPlace, type Figure } from '../../kernel/config/index.ts';
import { counted, showBytes } from '../../kernel/support/index.ts';
import { savingOf, SAVINGS, showSaving, SAVING_TITLES, type Run } from './compare.ts';
import { bytesOf, type RankedFinding } from './findings/index.ts';
import { markup, type Markup } from './markup.ts';
import styles from './report.css?raw';
import { failuresOf, titleOf, type Failure } from './verdict.ts';

export interface Audit {
  /** The game's. */
  id: string;
  runs: Run[];
  failures: Failure[];
  findings: RankedFinding[];
  /** Of the audit as a whole, such as where a lower tier costs more than a higher one. */
  notes: string[];
}

const SIGNATURE = '<meta name="generator" content="cvarcade audit">';
const MAX_ROWS = 15;

const SLIDER = `
const compare = document.querySelector('#compare');
const [left, right] = compare.querySelectorAll('select');
const [under, over] = compare.querySelectorAll('img');
const show = () => {
  over.src = left.value;
  under.src = right.value;
  compare.style.setProperty('--split', compare.querySelector('input').value + '%');
};
compare.addEventListener('input', show);
show();`;

/** Numbered, since a profile may be asked for twice, and its name may be one that no file can have. */
const fileOf = (run: Run, index: number, suffix = ''): string =>
  `${index + 1}-${titleOf(run).match(/\w+/g)?.join('-').slice(0, 80) ?? 'run'}${suffix}.png`;

const total = (items: { bytes: number }[]): string => showBytes(bytesOf(items));

function figureRow({ figures, budgets }: Run, figure: Figure): Markup {
  const value = figures[figure];
  const budget = budgetFor(figure, budgets);
  const over = isOver(figures, budget);
  const share = budget && Math.min(100, (100 * (value ?? 0)) / budget.limit || 0).toFixed(1);
  return markup`<div class="${over ? 'over' : ''}" title="${budget ? formatPlace(budget) : 'No budget'}">
    <dt>${FIGURE_TITLES[figure]}</dt>
    <dd><b>${showFigure(value)}</b>${budget && ` ${over ? 'over' : 'of'} ${budget.limit}`}</dd>
    ${budget && markup`<dd class="bar"><i style="width: ${share}%"></i></dd>`}
  </div>`;
}

function likenessRow({ figures, budgets }: Run): Markup {
  const budget = budgetFor('likeness', budgets);
  return markup`<div class="${isOver(figures, budget) ? 'over' : ''}">
    <dt>Likeness</dt>
    <dd><b>${figures.likeness?.toFixed(3) ?? 'not known'}</b>${budget && ` at least ${budget.limit}`}</dd>
  </div>`;
}

/** A run beside the best settings, with what it saves. */
function comparison(run: Run, index: number): Markup {
  const { best, comparison: found } = run;
  const picture = (suffix: string, caption: string): Markup =>
    markup`<figure><a href="${fileOf(run, index, suffix)}"><img loading="lazy" src="${fileOf(run, index, suffix)}" alt="${caption}"></a><figcaption>${caption}</figcaption></figure>`;
  const rows = SAVINGS.map((figure) => [
    SAVING_TITLES[figure],
    showFigure(run.figures[figure]),
    showFigure(best!.figures[figure]),
    showSaving(savingOf(run, figure)),
  ]);
  return markup`<details name="comparison"${index === 0 && ' open'}>
    <summary><b>${titleOf(run)}</b> ${found ? `likeness ${found.likeness}: SSIM ${found.ssim}, colour ${found.colour}, worst tile ${found.worstTile}` : 'The pictures cannot be compared'}</summary>
    ${table(['', 'This run', 'Best settings', 'Saved'], rows)}
    ${found && markup`<div class="pictures">${picture('-canvas', titleOf(run))}${picture('-best', 'Best settings')}${picture('-map', 'Where they differ')}</div>`}
  </details>`;
}

function card(run: Run, index: number): Markup {
  const { device, state, tier, downloads, notes } = run;
  const { width, height, pixelRatio } = device.display;
  const file = fileOf(run, index);
  return markup`<article class="${failuresOf(run).length ? 'failed' : ''}">
    <a href="${file}"><img src="${file}" alt="${titleOf(run)}"></a>
    <h3>${device.name}</h3>
    <p>${[`${width}×${height} at ${pixelRatio}×`, tier, state].filter(Boolean).join(' · ')}</p>
    <dl>
      ${FIGURES.map((figure) => figureRow(run, figure))}
      ${likenessRow(run)}
      <div><dt>Downloaded</dt><dd><b>${total(downloads)}</b></dd></div>
    </dl>
    ${notes.map((note) => markup`<p class="warning">${note}</p>`)}
  </article>`;
}

function slider(runs: Run[]): Markup {
  // It starts on two of one form, whose pictures line up.
  const alike = runs.filter(({ device }) => device.handheld === runs.at(-1)!.device.handheld);
  const first = alike.length > 1 ? runs.indexOf(alike[0]!) : 0;
  const choice = (label: string, chosen: number): Markup =>
    markup`<select aria-label="${label}">${runs.map(
      (run, index) =>
        markup`<option value="${fileOf(run, index)}"${index === chosen && ' selected'}>${titleOf(run)}</option>`,
    )}</select>`;
  return markup`<section id="compare">
    <h2>Compare two</h2>
    <p>${choice('Left picture', first)}${choice('Right picture', runs.length - 1)}</p>
    <div><img alt="Right picture"><img alt="Left picture"><input type="range" step="0.1" aria-label="Divider"></div>
  </section>
  <script>${{ html: SLIDER }}</script>`;
}

const table = (head: string[], rows: string[][]): Markup => markup`<div class="scroll"><table>
  <thead><tr>${head.map((cell) => markup`<th>${cell}</th>`)}</tr></thead>
  <tbody>${rows.map((row) => markup`<tr>${row.map((cell) => markup`<td>${cell}</td>`)}</tr>`)}</tbody>
</table></div>`;

function differences(runs: Run[]): Markup {
  const started = runs.filter(({ values }) => values.size);
  const names = [...new Set(started.flatMap(({ values }) => [...values.keys()]))].sort();
  const rows = names
    .map((name) => [name, ...started.map(({ values }) => String(values.get(name) ?? 'unset'))])
    .filter(([, ...cells]) => new Set(cells).size > 1);
  return markup`<h2>Values that differ</h2>
    ${rows.length ? table(['Cvar', ...started.map(titleOf)], rows) : markup`<p>None.</p>`}`;
}

function listing<T extends { bytes: number }>(
  run: Run,
  items: T[],
  noun: string,
  head: string[],
  cellsOf: (item: T) => string[],
): Markup {
  const rows = items.slice(0, MAX_ROWS).map((item) => [showBytes(item.bytes), ...cellsOf(item)]);
  const rest = items.slice(MAX_ROWS);
  return markup`<details name="${noun}">
    <summary><b>${titleOf(run)}</b> ${total(items)} in ${counted(items.length, noun)}</summary>
    ${table(['Bytes', ...head], rows)}
    ${rest.length > 0 && markup`<p>And ${total(rest)} in ${rest.length} more.</p>`}
  </details>`;
}

const findingItem = ({ profile, message, fix, code }: RankedFinding): Markup =>
  markup`<li><b>${message}</b><p>${fix} (${profile})</p>${code && markup`<pre>${code}</pre>`}</li>`;

const frameOf = (run: Run): Markup | undefined =>
  run.breakdown &&
  markup`<details name="frame">
    <summary><b>${titleOf(run)}</b> ${summaryOf(run.breakdown)}</summary>
    ${tablesOf(run.breakdown, MAX_ROWS).map(({ head, rows }) => table(head, rows))}
  </details>`;

function page({ id, runs, failures, findings, notes }: Audit): Markup {
  return markup`<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width">
${{ html: SIGNATURE }}
<title>${id}: audit</title>
<style>${{ html: styles }}</style>
<h1>${id} <span class="${failures.length ? 'fail' : 'pass'}">${failures.length ? counted(failures.length, 'failure') : 'Passed'}</span></h1>
<ul>
  ${failures.map(({ profile, message }) => markup`<li class="fail"><b>${profile}</b> ${message}</li>`)}
  ${notes.map((note) => markup`<li class="warning">${note}</li>`)}
</ul>
<div class="devices">${runs.map(card)}</div>
${findings.length > 0 && markup`<h2>What to fix</h2><ol>${findings.map(findingItem)}</ol>`}
${runs.some(({ best }) => best) && markup`<h2>Against the best settings</h2>${runs.map((run, index) => run.best && comparison(run, index))}`}
${runs.length > 1 && [slider(runs), differences(runs)]}
<h2>One frame</h2>
${runs.map(frameOf)}
<h2>Largest resources</h2>
${runs.map((run) =>
  listing(run, run.resources, 'resource', ['Kind', 'Size', 'Format', 'Name'], ({ kind, size, format, name }) => [
    kind,
    size,
    format,
    name,
  ]),
)}
<h2>Downloads</h2>
${runs.map((run) => listing(run, run.downloads, 'file', ['Address'], ({ address }) => [address]))}
</html>
`;
}

/** Refuses before an audit has taken its minutes. An `index.html` that is no report may be the game's own. */
export function requireFreeFolder(folder: string): void {
  if (statSync(folder, { throwIfNoEntry: false })?.isFile())
    throw new Error(`${folder} is a file. Give --out a folder.`);
  const index = join(folder, 'index.html');
  if (existsSync(index) && !readFileSync(index, 'utf8').includes(SIGNATURE)) {
    throw new Error(`${index} is not a report, and would be overwritten. Give --out another folder.`);
  }
}

/** The paths of a run's pictures. The last two are there only if it was compared. */
export interface Pictures {
  screenshot: string;
  best?: string;
  map?: string;
}

/** Returns the paths of the page and of each run's pictures. */
export function writeReport(audit: Audit, folder: string): { index: string; pictures: Pictures[] } {
  mkdirSync(folder, { recursive: true });
  function write(name: string, content: string | Uint8Array): string {
    writeFileSync(join(folder, name), content);
    return join(folder, name);
  }
  const pictures = audit.runs.map((run, index) => {
    const screenshot = write(fileOf(run, index), run.screenshot!);
    if (!run.comparison) return { screenshot };
    write(fileOf(run, index, '-canvas'), run.canvas!);
    const best = write(fileOf(run, index, '-best'), run.best!.canvas!);
    return { screenshot, best, map: write(fileOf(run, index, '-map'), run.comparison.map) };
  });
  return { index: write('index.html', page(audit).html), pictures };
}

import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { cvar } from '../../kernel/cvars/index.ts';
import { counted, messageOf } from '../../kernel/support/index.ts';
import {
  actions,
  audit,
  createStage,
  openSite,
  requireFreeFolder,
  writeReport,
  type Action,
  type AuditOptions,
} from '../audit/index.ts';
import { readDisplay, readFlag, text, texts, toggle } from './flags.ts';
import { print, printable, printJson } from './output.ts';
import { jsonOf, printAudit, type Json } from './print-audit.ts';
import { checkSetting, readSetting, warnOfIdleState } from './resolve.ts';

const OPTIONS = {
  page: texts,
  profile: texts,
  state: texts,
  set: texts,
  display: text,
  landscape: toggle,
  click: texts,
  run: texts,
  script: texts,
  wait: texts,
  timeout: text,
  out: text,
  json: toggle,
};

const readSeconds = (flag: string, given?: string) => readFlag(flag, given, cvar.float(0, { min: 0, max: 600 }));

const ACTIONS: Record<string, (value: string) => Action> = {
  ...actions,
  wait: (seconds) => actions.wait(readSeconds('wait', seconds)!),
};

/** How long a page may be busy without a break, in seconds. */
const TIMEOUT = 15;
const SMALLEST_SIDE = 16;

/** Such as `800x450`, or `720x1600@2` with a pixel ratio. */
function readScreen(given?: string): AuditOptions['display'] {
  const [size, ratio] = given?.split('@') ?? [];
  const display = readDisplay(size);
  if (display && Math.min(display.width, display.height) < SMALLEST_SIDE)
    throw new Error(`--display takes at least ${SMALLEST_SIDE} pixels each way, not ${size}.`);
  return display && { ...display, pixelRatio: readFlag('display', ratio, cvar.float(1, { min: 0.25, max: 8 })) };
}

/** Each page of several has a report of its own. Its number keeps two names apart that only differ in their marks. */
const folderOf = (page: string, index: number): string =>
  `${index + 1}-${page.match(/\w+/g)?.join('-').slice(-80) ?? 'page'}`;

export async function auditCommand(args: string[]): Promise<number> {
  const {
    values: flags,
    positionals,
    tokens,
  } = parseArgs({ args, options: OPTIONS, allowPositionals: true, tokens: true });
  if (positionals.length !== 1) throw new Error("Name one folder that has the game's build, or the game's address.");
  const { out = 'cvarcade-report', page: pages = [undefined] } = flags;
  const folders = pages.map((page, index) => (pages.length > 1 ? join(out, folderOf(page!, index)) : out));
  folders.forEach(requireFreeFolder);
  const settings = flags.set?.map(readSetting);
  const options: AuditOptions = {
    profiles: flags.profile,
    states: flags.state,
    landscape: flags.landscape,
    display: readScreen(flags.display),
    settings: settings && Object.fromEntries(settings),
    actions: tokens.flatMap((token) => (token.kind === 'option' ? (ACTIONS[token.name]?.(token.value!) ?? []) : [])),
    onConfig(config) {
      flags.state?.forEach((state) => warnOfIdleState(state, config));
      settings?.forEach((setting) => checkSetting(setting, config));
    },
    onProgress: (line) => console.error(printable(line)),
  };
  const stage = createStage(readSeconds('timeout', flags.timeout) ?? TIMEOUT);
  const site = await openSite(positionals[0]!, !flags.page);
  const results: Json[] = [];

  async function auditPage(page: string | undefined, folder: string): Promise<Json> {
    const result = await audit(stage, new URL(page ?? site.url, site.url).href, options);
    const { index, pictures } = writeReport(result, folder);
    if (!flags.json) {
      printAudit(result);
      print(
        `\n${counted(result.failures.length, 'failure')} in ${counted(result.runs.length, 'run')}. The report is ${index}`,
      );
    }
    return jsonOf(result, pictures, page);
  }

  try {
    for (const [index, page] of pages.entries()) {
      if (pages.length > 1) (flags.json ? console.error : print)(printable(`\n[${index + 1}/${pages.length}] ${page}`));
      // One page of many that cannot be audited fails, and the rest go on.
      const result = await auditPage(page, folders[index]!).catch((error: unknown) => {
        if (pages.length === 1) throw error;
        if (!flags.json) print(printable(`failed: ${messageOf(error)}`));
        return { runs: [], failures: [{ page, profile: '', message: messageOf(error) }], findings: [], notes: [] };
      });
      results.push(result);
    }
  } finally {
    await stage.close();
    site.close();
  }

  const all = (list: keyof Json): object[] => results.flatMap((result) => result[list]);
  if (flags.json)
    printJson({ runs: all('runs'), failures: all('failures'), findings: all('findings'), notes: all('notes') });
  return all('failures').length ? 1 : 0;
}

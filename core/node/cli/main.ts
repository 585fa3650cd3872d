#!/usr/bin/env node
import { version } from '../../../package.json';
import { didYouMean } from '../../kernel/cvars/index.ts';
import { messageOf } from '../../kernel/support/index.ts';
import { auditCommand } from './audit.ts';
import { checkCommand } from './check.ts';
import { detectCommand } from './detect.ts';
import { exit, print, printable, reserveOutput } from './output.ts';
import { resolveCommand } from './resolve.ts';
import { serveCommand } from './serve.ts';

const USAGE = `Usage:
  cvarcade resolve <file|folder>... [--profile P] [--diff P] [--tier T] [--player-tier T] [--state S]
                   [--display WxH] [--power docked|battery] [--set name=value]... [device flags]
                   [--cvars FILE] [--json]
      Every value and what set it. With --diff, what differs in a second profile.
  cvarcade check <file|folder>... [--cvars FILE] [--strict] [--json]
      Errors and warnings. With --strict, warnings fail too.
  cvarcade serve <file|folder>... [--cvars FILE] [--strict] [--port N] [--host] [--game URL]
      The web panel, live ini files and saving, for a game without Vite.
  cvarcade detect [device flags] [--json]
      A device's tier, and the reason.
  cvarcade audit <folder|address> [--profile P]... [--state S]... [--set name=value]... [--page PATH]...
                 [--click TEXT|X,Y]... [--run LINE]... [--script FILE]... [--wait SECONDS]...
                 [--display WxH@RATIO] [--landscape] [--timeout SECONDS] [--out FOLDER] [--json]
      Plays any web game as each device, holds each to its budgets, and reports what it saves and what to fix.

Device flags: --renderer S  --handheld  --model S  --memory GiB  --device-memory N  --max-texture N
              --user-agent S  --platform S
Exit codes:   0 success, 1 a fault in the config or a failed audit, 2 a wrong call or an unreadable file`;

const COMMANDS = new Map<string, (args: string[]) => number | Promise<number>>([
  ['resolve', resolveCommand],
  ['check', checkCommand],
  ['serve', serveCommand],
  ['detect', detectCommand],
  ['audit', auditCommand],
]);

/** Node's own words for an unknown flag advise passing it as a file name. */
function explain(error: unknown, command: string): string {
  const message = messageOf(error);
  const flag = /^Unknown option '([^']*)'/.exec(message)?.[1];
  if (flag === undefined) return message;
  const flags = new Set(USAGE.match(/--[a-z-]+/g));
  return `${command} has no flag ${flag}.${flags.has(flag) ? '' : didYouMean(flag, flags)}`;
}

async function main(args: string[]): Promise<number> {
  const [name = '', ...rest] = args;
  if (name === '--version' || name === 'help' || args.includes('--help') || args.includes('-h')) {
    print(name === '--version' ? version : USAGE);
    return 0;
  }
  try {
    const command = COMMANDS.get(name);
    if (!command) throw new Error(name ? `Unknown command "${name}".${didYouMean(name, COMMANDS.keys())}` : USAGE);
    return await command(rest);
  } catch (error) {
    console.error(printable(explain(error, name)));
    return 2;
  }
}

reserveOutput();
exit(await main(process.argv.slice(2)));

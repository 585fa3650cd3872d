import { signal, type ReadonlySignal } from '@preact/signals';
import { findCvar } from '../../core/kernel/config/index.ts';
import type { WorkerGame } from '../../core/devtools/protocol/index.ts';
import { messageOf } from '../../core/kernel/support/index.ts';
import { runCvar } from './commands/cvars.ts';
import { describeCommand, findCommand, unknownName } from './commands/general.ts';
import { override } from './commands/situation.ts';
import { truncate } from './log.ts';
import { argumentsOf } from './parameters.ts';
import { oneLine, parseStatements, type Statement } from './parse.ts';
import type { Shell, ShellContext } from './shell.ts';

export interface Interpreter {
  /** Runs typed or pasted text, one statement after another. Never rejects: faults go to the log. */
  run(this: void, text: string): Promise<void>;
  /** Aborts all that is running or waiting. */
  cancel(this: void): void;
  /** A line for each command that reports its progress. */
  progress: ReadonlySignal<ReadonlyMap<Statement, string>>;
}

const MAX_CHARACTERS = 100_000;
/** Aliases that call aliases can multiply without ever calling themselves. */
const MAX_STATEMENTS = 2000;
/** How many milliseconds one statement can hold up the next line, since a command may run for minutes. */
const MAX_QUEUE_WAIT = 1000;

/** One run of `run`, with all that its aliases add. */
interface Job {
  signal: AbortSignal;
  statements: number;
  /** Lets the next line go ahead, unless it is called again in time. */
  beginStatement(): void;
}

async function runInWorker(game: WorkerGame, text: string, { signal: aborted }: ShellContext): Promise<void> {
  const interrupt = (): void => void game.ask({ type: 'interrupt' });
  aborted.addEventListener('abort', interrupt);
  const { error } = await game.ask({ type: 'enter', text });
  aborted.removeEventListener('abort', interrupt);
  if (error) throw new Error(error);
}

async function dispatch({ words, error, text }: Statement, context: ShellContext): Promise<string | void> {
  if (error) throw new Error(error);
  const [name = '', ...args] = words;
  const worker = context.workerFor?.(name);
  if (worker) return runInWorker(worker, text, context);
  if (name.startsWith('{')) return override.run(argumentsOf(override, words), context);
  const cvar = findCvar(context.settings().catalog, name);
  const found = cvar?.declaration ? undefined : findCommand(words, context);
  if (found) {
    const { command, rest } = found;
    return rest.join() === '?' ? describeCommand(command) : command.run(argumentsOf(command, rest), context);
  }
  if (!cvar) throw unknownName(name, context);
  return runCvar(cvar, args, context);
}

export function createInterpreter(shell: Shell): Interpreter {
  const { print } = shell;
  const progress = signal(new Map<Statement, string>());
  let controller = new AbortController();
  /** When the next line may start. */
  let turn = Promise.resolve();

  function setProgress(statement: Statement, text?: string): void {
    const lines = new Map(progress.value);
    if (text !== undefined) lines.set(statement, text);
    if (text !== undefined || lines.delete(statement)) progress.value = lines;
  }

  async function runStatement(statement: Statement, job: Job, callers: string[]): Promise<void> {
    const context: ShellContext = {
      ...shell,
      signal: job.signal,
      progress: (text) => setProgress(statement, text),
      typedFrom: (argument) => statement.text.slice(statement.starts[argument + 1]),
      expand(alias, text) {
        const chain = [...callers, alias];
        if (callers.includes(alias)) throw new Error(`The alias ${alias} calls itself: ${chain.join(' > ')}.`);
        return runAll(text, job, chain);
      },
    };
    try {
      const output = await dispatch(statement, context);
      if (output) print(output);
    } catch (error) {
      print(messageOf(error), 'error');
    } finally {
      setProgress(statement);
    }
  }

  async function runAll(text: string, job: Job, callers: string[]): Promise<void> {
    if (text.length > MAX_CHARACTERS) {
      return print(`That is ${text.length} characters; the console takes ${MAX_CHARACTERS}.`, 'error');
    }
    const statements = parseStatements(text);
    const wasWithinLimit = job.statements <= MAX_STATEMENTS;
    job.statements += statements.length;
    if (wasWithinLimit && job.statements > MAX_STATEMENTS) {
      print(`Stopped: that comes to more than ${MAX_STATEMENTS} commands.`, 'error');
    }
    for (const statement of statements) {
      if (job.signal.aborted || job.statements > MAX_STATEMENTS) return;
      if (!callers.length) print(`> ${truncate(oneLine(statement), 200)}`, 'echo');
      job.beginStatement();
      await runStatement(statement, job, callers);
    }
  }

  return {
    progress,
    run(text) {
      let giveWay: () => void;
      let timer: ReturnType<typeof setTimeout> | undefined;
      function beginStatement(): void {
        clearTimeout(timer);
        timer = setTimeout(giveWay, MAX_QUEUE_WAIT);
      }
      const job = { signal: controller.signal, statements: 0, beginStatement };
      const done = turn.then(() => runAll(text, job, []));
      turn = Promise.race([done, new Promise<void>((resolve) => (giveWay = resolve))]);
      return done;
    },
    cancel() {
      controller.abort(new Error('Cancelled.'));
      controller = new AbortController();
    },
  };
}

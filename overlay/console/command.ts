import type { GameLink } from '../../core/protocol.ts';

export type Tone = 'plain' | 'echo' | 'warning' | 'error';

export interface Suggestion {
  text: string;
  /** What it holds now. */
  value?: string;
  help?: string;
}

/** What every command can count on. */
export interface CommandContext {
  print(this: void, text: string, tone?: Tone): void;
  /** Shows one line beneath the log, in place of the command's last such line, until the command ends. */
  progress(this: void, text: string): void;
  /** Aborts on Ctrl+C, and when the overlay is unmounted. */
  signal: AbortSignal;
  /** The game that the console is talking to. Throws, with the reason, when there is none. */
  game(this: void): GameLink;
}

export interface ConsoleCommand {
  name: string;
  /** Its arguments, such as `<name>|all`. */
  usage?: string;
  help: string;
  /** All that could follow these arguments; the console picks what matches the typed text. */
  complete?(args: string[], context: Pick<CommandContext, 'game'>): Suggestion[];
  /** Text that it returns is printed, and so is the message of what it throws. Other lines can run meanwhile. */
  run(args: string[], context: CommandContext): string | void | Promise<string | void>;
}

import { batch, computed, signal, type ReadonlySignal } from '@preact/signals';
import type { Interpreter } from './interpreter.ts';
import { oneLine, parseStatements } from './parse.ts';
import type { Preferences } from './preferences.ts';
import type { Shell } from './shell.ts';
import { suggest, type Completion } from './suggest.ts';

/** The line being typed, with its suggestions and its history. */
export interface Prompt {
  text: ReadonlySignal<string>;
  suggestions: ReadonlySignal<Completion[]>;
  /** The suggestion that fills the line, or -1. */
  selected: ReadonlySignal<number>;
  type(this: void, text: string): void;
  /** Takes a suggestion, and moves on to the next word. */
  accept(completion: Completion): void;
  /** Tab: takes the only suggestion, or steps through several. */
  complete(step: 1 | -1): void;
  /** The arrows: through the history or, downwards from what was typed, the suggestions. */
  move(step: 1 | -1): void;
  submit(text?: string): void;
}

const MAX_HISTORY = 100;
const MAX_REMEMBERED_LENGTH = 4000;

export function createPrompt(shell: Shell, { run }: Interpreter, preferences: Preferences): Prompt {
  const typed = signal('');
  const suggestions = signal<Completion[]>([]);
  const selected = signal(-1);
  /** How many lines back the history is showing. */
  const back = signal(0);
  const text = computed(() =>
    back.value
      ? (preferences.current.history.at(-back.value) ?? '')
      : (suggestions.value[selected.value]?.line ?? typed.value),
  );

  const type = (line: string): void =>
    batch(() => {
      typed.value = line;
      suggestions.value = suggest(line, shell);
      selected.value = -1;
      back.value = 0;
      void completeInWorker(line);
    });

  async function completeInWorker(line: string): Promise<void> {
    const answer = await shell.workerFor?.(line.trim().split(' ')[0]!)?.ask({ type: 'complete', line });
    if (answer?.completions?.length && typed.value === line) suggestions.value = answer.completions;
  }

  function remember(input: string): void {
    if (input.length > MAX_REMEMBERED_LENGTH) return;
    const line = /[\r\n]/.test(input) ? parseStatements(input).map(oneLine).join(' | ') : input.trim();
    if (!line) return;
    preferences.update((next) => {
      next.history = [...next.history.filter((other) => other !== line), line].slice(-MAX_HISTORY);
    });
  }

  const prompt: Prompt = {
    text,
    suggestions: computed(() => (back.value ? [] : suggestions.value)),
    selected,
    type,
    accept: ({ line }) => type(`${line} `),
    complete(step) {
      if (back.value) type(text.value);
      const { length } = suggestions.value;
      if (length === 1) prompt.accept(suggestions.value[0]!);
      else if (length) selected.value = (Math.max(selected.value, step > 0 ? -1 : 0) + step + length) % length;
    },
    move(step) {
      if (selected.value >= 0 || (step > 0 && !back.value)) {
        selected.value = Math.min(selected.value + step, suggestions.value.length - 1);
      } else back.value = Math.min(back.value - step, preferences.current.history.length);
    },
    submit(input = text.value) {
      type('');
      remember(input);
      void run(input);
    },
  };
  return prompt;
}

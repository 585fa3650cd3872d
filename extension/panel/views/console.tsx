import type { VNode } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { keyOf } from '../../../core/kernel/cvars/index.ts';
import type { Answer } from '../../../core/devtools/protocol/index.ts';
import { messageOf } from '../../../core/kernel/support/index.ts';
import { parseStatements } from '../../../overlay/console/index.ts';
import type { Game } from '../model/game.ts';
import { showThenSave } from '../model/saving.ts';

const MAX_SHOWN = 8;

/** Oldest first. */
const history: string[] = [];

/** A hub's device may not write, so `save` is run here and all else beside the game. `gameNow` follows each statement's effects. */
async function run(text: string, gameNow: () => Game, signal: AbortSignal): Promise<void> {
  const { hub, log, setup } = gameNow();
  const isSave = (word = ''): boolean => keyOf(word) === 'save';
  const isSaveHere = ([first, next]: string[]): boolean =>
    !!hub && isSave(first) && next !== '?' && !setup.commands.some(({ name }) => isSave(name));
  const statements = parseStatements(text);
  const parts = statements.some(({ words }) => isSaveHere(words)) ? statements : [{ text, words: [] }];
  for (const { text: line, words } of parts) {
    if (signal.aborted) return;
    if (isSaveHere(words)) {
      log.print(`> ${line}`, 'echo');
      await showThenSave(gameNow(), words.slice(1)).then(log.print, (error: unknown) =>
        log.print(messageOf(error), 'error'),
      );
    } else {
      const error = await gameNow().ask({ type: 'enter', text: line });
      if (error) return log.print(error, 'error');
    }
  }
}

export function Console({ game }: { game: Game }): VNode {
  const [line, setLine] = useState('');
  const [completions, setCompletions] = useState<NonNullable<Answer['completions']>>([]);
  const back = useRef(0);
  const running = useRef(new AbortController());
  const scroller = useRef<HTMLDivElement>(null);
  const input = useRef<HTMLInputElement>(null);
  const entries = game.log.entries.value;
  const progress = game.progress.value;
  useLayoutEffect(() => scroller.current!.scrollTo(0, scroller.current!.scrollHeight), [entries, progress]);

  function type(text: string): void {
    setLine(text);
    back.current = 0;
    void game.answer({ type: 'complete', line: text }).then(({ completions: found = [] }) => {
      if (input.current?.value === text) setCompletions(found.slice(0, MAX_SHOWN));
    });
  }

  function show(text: string): void {
    setLine(text);
    setCompletions([]);
  }

  function submit(text: string): void {
    show('');
    back.current = 0;
    if (!text.trim()) return;
    if (history.at(-1) !== text) history.push(text);
    if (keyOf(text) === 'clear') game.log.clear();
    else void run(text, game.latest, running.current.signal);
  }

  function recall(step: number): void {
    back.current = Math.min(history.length, Math.max(0, back.current + step));
    show(history[history.length - back.current] ?? '');
  }

  function interrupt(): void {
    running.current.abort();
    running.current = new AbortController();
    void game.ask({ type: 'interrupt' });
  }

  function onKeyDown(event: KeyboardEvent): void {
    const { value, selectionStart, selectionEnd } = input.current!;
    if (event.isComposing) return;
    if (event.key === 'Enter') submit(value);
    else if (event.key === 'Tab' && !event.shiftKey && completions[0]) type(`${completions[0].line} `);
    else if (event.key === 'ArrowUp' || event.key === 'ArrowDown') recall(event.key === 'ArrowUp' ? 1 : -1);
    else if (event.key === 'c' && event.ctrlKey && selectionStart === selectionEnd) interrupt();
    else return;
    event.preventDefault();
  }

  /** A field would run the lines together. */
  function onPaste(event: ClipboardEvent): void {
    const pasted = event.clipboardData!.getData('text/plain').trim();
    if (!/[\r\n]/.test(pasted)) return;
    event.preventDefault();
    submit(line + pasted);
  }

  return (
    <>
      <div class="scroll log code" ref={scroller} role="log">
        {entries.map(({ id, text, tone }) => (
          <p key={id} class={tone}>
            {text}
          </p>
        ))}
        {progress.length > 0 && <p class="echo">{progress.join('\n')}</p>}
      </div>
      {completions.length > 0 && (
        <div class="bar completions code">
          {completions.map(({ text, line: whole, help }) => (
            <button key={text} title={help} onClick={() => (type(`${whole} `), input.current!.focus())}>
              {text}
            </button>
          ))}
        </div>
      )}
      <input
        class="prompt code"
        ref={input}
        aria-label="Console line"
        placeholder="A cvar or a command, such as help or save"
        spellcheck={false}
        autocomplete="off"
        value={line}
        onInput={({ currentTarget }) => type(currentTarget.value)}
        onKeyDown={onKeyDown}
        onPaste={onPaste}
      />
    </>
  );
}

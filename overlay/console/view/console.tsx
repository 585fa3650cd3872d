import type { JSX, RefObject } from 'preact';
import { useLayoutEffect, useMemo, useRef } from 'preact/hooks';
import type { ConsoleModel } from '../console.ts';
import type { Prompt } from '../prompt.ts';

/** Within this many pixels of the end, the log follows what is printed. */
const NEAR_END = 24;

/** A cell of a table, with the spaces that part it from the next. */
const CELL = /.*?\S {2,}|.+/gs;

/** Where a table is too wide, each cell that does not fit moves whole to an indented line. */
function Lines({ text }: { text: string }): JSX.Element {
  const lineOf = (line: string): JSX.Element => {
    const [first, ...cells] = `${line}\n`.match(CELL)!;
    return (
      <p>
        {first}
        {cells.map((cell) => (
          <span>{cell}</span>
        ))}
      </p>
    );
  };
  return useMemo(() => <>{text.split('\n').map(lineOf)}</>, [text]);
}

function LogView({ model }: { model: ConsoleModel }): JSX.Element {
  const box = useRef<HTMLDivElement>(null);
  const entries = model.log.entries.value;
  const wasAtEnd = !box.current || box.current.scrollTop > -NEAR_END;
  useLayoutEffect(() => {
    if (wasAtEnd || entries.at(-1)?.tone === 'echo') box.current!.scrollTop = 0;
  }, [entries]);
  return (
    <div class="scroller" ref={box}>
      <div role="log" aria-label="Output">
        {entries.map(({ id, text, tone }) => (
          <div key={id} class={tone}>
            <Lines text={text} />
          </div>
        ))}
      </div>
    </div>
  );
}

function Suggestions({ prompt }: { prompt: Prompt }): JSX.Element {
  const list = useRef<HTMLUListElement>(null);
  const selected = prompt.selected.value;
  useLayoutEffect(() => list.current!.children[selected]?.scrollIntoView({ block: 'nearest' }), [selected]);
  return (
    <ul id="suggestions" role="listbox" aria-label="Suggestions" tabIndex={-1} ref={list}>
      {prompt.suggestions.value.map((completion, index) => (
        <li
          id={`suggestion-${index}`}
          role="option"
          aria-selected={index === selected}
          // The input keeps the focus, and a phone its keyboard.
          onMouseDown={(event) => event.preventDefault()}
          onClick={() => prompt.accept(completion)}
        >
          <b>{completion.text}</b> <span class="value">{completion.value}</span>{' '}
          <span class="help">{completion.help}</span>
        </li>
      ))}
    </ul>
  );
}

interface ConsoleProps {
  model: ConsoleModel;
  input: RefObject<HTMLInputElement | null>;
  onInput(this: void, event: InputEvent): void;
  close(this: void): void;
}

function Input({ model: { prompt }, input, onInput }: ConsoleProps): JSX.Element {
  /** An input would run several lines together, so they never reach it. */
  function runLines(event: Event, inserted: string): void {
    if (!/[\r\n]/.test(inserted.trim())) return;
    event.preventDefault();
    const { value, selectionStart, selectionEnd } = input.current!;
    prompt.submit(value.slice(0, selectionStart!) + inserted + value.slice(selectionEnd!));
  }
  const selected = prompt.selected.value;
  return (
    <input
      ref={input}
      name="console"
      aria-label="Console"
      role="combobox"
      aria-autocomplete="list"
      aria-controls="suggestions"
      aria-expanded={prompt.suggestions.value.length > 0}
      aria-activedescendant={selected < 0 ? undefined : `suggestion-${selected}`}
      placeholder="A cvar, a command, or help"
      autofocus
      autocomplete="off"
      autocapitalize="off"
      // In lower case Preact would set the property, where any text means on.
      autoCorrect="off"
      spellcheck={false}
      enterkeyhint="send"
      value={prompt.text.value}
      onInput={onInput}
      onPaste={(event) => runLines(event, event.clipboardData?.getData('text/plain') ?? '')}
      onBeforeInput={(event) => runLines(event, event.data ?? '')}
    />
  );
}

export function ConsoleView(props: ConsoleProps): JSX.Element {
  const { model, close } = props;
  return (
    <div class="console">
      <LogView model={model} />
      <div role="status">
        {[...model.progress.value.values()].map((text) => (
          <div>{text}</div>
        ))}
      </div>
      <Suggestions prompt={model.prompt} />
      <div class="prompt">
        <span aria-hidden="true">&gt;</span>
        <Input {...props} />
        <button type="button" aria-label="Close" onClick={close}>
          ×
        </button>
      </div>
    </div>
  );
}

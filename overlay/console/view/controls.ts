import { signal, type ReadonlySignal } from '@preact/signals';
import { createRef, type RefObject } from 'preact';
import type { ConsoleModel } from '../console.ts';
import { DEFAULT_CONSOLE_KEY } from '../preferences.ts';
import { forwardReleases } from './buttons.ts';
import { withoutAccent } from './dead-key.ts';
import { guardKeys } from './keyboard.ts';
import { watchMultiTap } from './tap.ts';

/** Opens and closes the console, and works it by keyboard. */
export interface Controls {
  isOpen: ReadonlySignal<boolean>;
  input: RefObject<HTMLInputElement | null>;
  onInput(this: void, event: InputEvent): void;
  close(this: void): void;
}

const isPlain = ({ ctrlKey, altKey, metaKey }: KeyboardEvent): boolean => !ctrlKey && !altKey && !metaKey;

/** Shift and AltGr give the console's key other characters, such as `|`. The tilde is how many know that key. */
const typesOther = (event: KeyboardEvent): boolean =>
  (event.shiftKey || event.getModifierState('AltGraph')) && /^[^~]$/.test(event.key);

/** In either case, and by its place on a layout that has no Latin letters. */
const isCtrlC = ({ ctrlKey, shiftKey, key, code }: KeyboardEvent): boolean =>
  ctrlKey && !shiftKey && (/^[ -~]$/.test(key) ? key.toLowerCase() === 'c' : code === 'KeyC');

/** Safari ends a composition before the key that confirms it, which then only has this code to show for it. */
const IME_KEY_CODE = 229;

/** Safari gives the key left of 1 on an ISO keyboard the name that other browsers give to the one left of Z. */
const isSafarisBackquote = ({ code }: KeyboardEvent): boolean =>
  code === 'IntlBackslash' && navigator.vendor.startsWith('Apple');

/** `hasGame` says whether this page is one to take keys on. */
export function createControls(model: ConsoleModel, hasGame: () => boolean, lifetime: AbortSignal): Controls {
  const { prompt, preferences } = model;
  const isOpen = signal(false);
  const input = createRef<HTMLInputElement>();
  const close = (): void => void (isOpen.value = false);
  let isAccentPending = false;

  function isToggle(event: KeyboardEvent): boolean {
    const { consoleKey, binds } = preferences.current;
    const isDefaultKey = consoleKey === DEFAULT_CONSOLE_KEY && isSafarisBackquote(event) && !binds.has(event.code);
    return isPlain(event) && (event.code === consoleKey || isDefaultKey);
  }

  function scrollLog(pages: number): void {
    const scroller = input.current!.closest('.console')!.querySelector('.scroller')!;
    scroller.scrollBy(0, pages * scroller.clientHeight * 0.9);
  }

  function hasSelection(): boolean {
    const { selectionStart, selectionEnd } = input.current!;
    return selectionStart !== selectionEnd || !!getSelection()?.toString();
  }

  function actionOf(event: KeyboardEvent): (() => void) | undefined {
    if (isToggle(event) && !typesOther(event)) return event.repeat ? () => {} : close;
    if (event.isComposing || event.keyCode === IME_KEY_CODE) return undefined;
    if (isCtrlC(event) && !hasSelection()) return model.cancel;
    const actions: Record<string, () => void> = {
      Enter: () => prompt.submit(),
      Escape: close,
      Tab: () => prompt.complete(event.shiftKey ? -1 : 1),
      ArrowUp: () => prompt.move(-1),
      ArrowDown: () => prompt.move(1),
      PageUp: () => scrollLog(-1),
      PageDown: () => scrollLog(1),
    };
    return isPlain(event) ? actions[event.key] : undefined;
  }

  /** The log is out of sight, so an error brings it up. */
  async function runBound(line: string): Promise<void> {
    const lastError = (): number => model.log.entries.value.findLast(({ tone }) => tone === 'error')?.id ?? -1;
    const before = lastError();
    await model.run(line);
    if (lastError() > before) isOpen.value = true;
  }

  guardKeys(
    {
      isOpen: () => isOpen.value,
      whileOpen(event) {
        const action = actionOf(event);
        if (action) event.preventDefault();
        // Typing goes on after a click in the log, but copying from it leaves its selection alone.
        if (isPlain(event) && event.key !== 'Shift') input.current?.focus();
        action?.();
      },
      whileClosed(event) {
        if (!isPlain(event) || !hasGame()) return false;
        if (isToggle(event)) {
          isAccentPending = event.key === 'Dead' || event.keyCode === IME_KEY_CODE;
          return (isOpen.value = true);
        }
        const line = preferences.current.binds.get(event.code);
        if (line !== undefined) void runBound(line);
        return line !== undefined;
      },
    },
    lifetime,
  );
  forwardReleases(() => isOpen.value, lifetime);
  watchMultiTap(() => void (isOpen.value ||= hasGame()), lifetime);

  return {
    isOpen,
    input,
    close,
    onInput({ data }) {
      const field = input.current!;
      if (isAccentPending && data) {
        const plain = withoutAccent(data);
        const end = field.selectionEnd!;
        // Setting the value also ends a composition that holds the accent.
        if (plain !== data) field.value = field.value.slice(0, end - data.length) + plain + field.value.slice(end);
        isAccentPending = !plain;
      }
      prompt.type(field.value);
    },
  };
}

// One setting, on the browser's own controls, which already work with keys, touch and screen readers.
import type { CvarValue, Declaration } from '../../kernel/cvars/index.ts';
import type { Words } from './labels.ts';

export interface RowState {
  /** What there is to choose from, unless it is a number or text to type. */
  options?: { value: CvarValue; label: string }[];
  current: CvarValue;
  canReset: boolean;
  isLocked: boolean;
  notes: string[];
}

export interface Row {
  element: HTMLFieldSetElement;
  show(state: RowState): void;
  /** Puts the value in force in place of anything that was typed and refused. */
  revert(): void;
}

interface Control {
  element: HTMLElement;
  show(current: CvarValue): void;
  revert?(): void;
}

/** More than this many do not fit side by side on a phone. */
const MOST_BUTTONS = 5;

export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]>,
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

type Options = NonNullable<RowState['options']>;
type Choose = (value?: CvarValue) => void;

function buttons(name: string, options: Options, choose: Choose): Control {
  // A click, unlike a change, also comes from the option already in force, which the player may want to keep.
  const radios = options.map(({ value }) =>
    element('input', { type: 'radio', name, value: `${value}`, onclick: () => choose(value) }),
  );
  const labels = options.map(({ label }, index) => element('label', {}, radios[index]!, element('span', {}, label)));
  return {
    element: element('div', { className: 'cvarcade-choices' }, ...labels),
    show: (current) => radios.forEach((radio, index) => (radio.checked = options[index]!.value === current)),
  };
}

function list(title: string, options: Options, choose: Choose): Control {
  const select = element(
    'select',
    { ariaLabel: title, onchange: () => choose(options[select.selectedIndex]!.value) },
    ...options.map(({ label }) => element('option', {}, label)),
  );
  return {
    element: select,
    show: (current) => void (select.selectedIndex = options.findIndex(({ value }) => value === current)),
  };
}

function field(title: string, { type, min, max }: Declaration, choose: Choose, words: Words): Control {
  const isSlider = type !== 'string' && Number.isFinite(min) && Number.isFinite(max);
  const input = element('input', {
    ariaLabel: title,
    type: type === 'string' ? 'text' : isSlider ? 'range' : 'number',
  });
  const readout = element('output', { hidden: !isSlider });
  if (type !== 'string') {
    // A round step, about a hundredth of the range.
    const fineStep = isSlider ? 10 ** Math.floor(Math.log10((max! - min!) / 50)) : 'any';
    Object.assign(input, { min: min ?? '', max: max ?? '', step: type === 'int' ? 1 : fineStep });
  }
  input.oninput = () => (readout.value = input.value);
  input.onchange = () => {
    try {
      choose(input.value);
      input.setCustomValidity('');
    } catch {
      input.setCustomValidity(words.say('invalid'));
      input.reportValidity();
    }
  };
  let shown: CvarValue | undefined;
  function revert(): void {
    input.value = readout.value = `${shown}`;
    input.setCustomValidity('');
  }
  return {
    element: element('div', { className: 'cvarcade-field' }, input, readout),
    revert,
    show(current) {
      // Any apply shows the row again, and must not take away what the player is typing or dragging.
      if (current === shown) return;
      shown = current;
      revert();
    },
  };
}

/** `choose` gets no value when the player takes a choice back. */
export function createRow(name: string, declaration: Declaration, choose: Choose, words: Words): Row {
  const title = words.nameOf(name);
  let control: (Control & { key?: string }) | undefined;
  const revert = (): void => control?.revert?.();
  const note = element('small', { className: 'cvarcade-note' });
  const slot = element('div', { className: 'cvarcade-control' });
  const reset = element(
    'button',
    { type: 'button', ariaLabel: words.say('reset', { name: title }), onclick: () => (revert(), choose()) },
    '↺',
  );
  // WebKit never makes a legend an item of the layout.
  const heading = element(
    'div',
    { className: 'cvarcade-name' },
    element('b', {}, title),
    element('small', {}, words.helpOf(name, declaration.type === 'level' ? '' : declaration.help)),
  );
  const row = element('fieldset', { name, ariaLabel: title }, heading, reset, slot, note);

  function controlFor(options?: Options): Control {
    if (!options) return field(title, declaration, choose, words);
    return options.length > MOST_BUTTONS ? list(title, options, choose) : buttons(name, options, choose);
  }

  return {
    element: row,
    revert,
    show({ options, current, canReset, isLocked, notes }) {
      const hadFocus = row.contains(document.activeElement);
      const key = JSON.stringify(options);
      if (!control || control.key !== key) {
        control = { ...controlFor(options), key };
        slot.replaceChildren(control.element);
      }
      control.show(current);
      row.disabled = isLocked;
      reset.disabled = !canReset;
      note.textContent = notes.join(' ');

      // A control that goes takes the focus with it, and keys would then reach the game behind the screen.
      const focused = document.activeElement;
      if (!hadFocus || (row.contains(focused) && !focused!.matches(':disabled'))) return;
      const next = isLocked ? null : slot.querySelector<HTMLElement>(':checked, select, input:not([type=radio])');
      (next ?? row.closest('dialog')?.querySelector('button'))?.focus();
    },
  };
}

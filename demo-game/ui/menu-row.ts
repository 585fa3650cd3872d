import type { CvarValue } from 'cvarcade';
import { element, setText } from './dom.ts';

export type Option = { value: CvarValue; label: string };

export interface RowState {
  current: CvarValue;
  /** Whether the player chose it, and so can take it back. */
  chosen: boolean;
  locked: boolean;
  note: string;
}

/** One setting, as radio buttons, which browsers already make work with keys, touch and screen readers. */
export class MenuRow {
  readonly element: HTMLFieldSetElement;
  readonly #options: Option[];
  readonly #radios: HTMLInputElement[];
  readonly #note = element('small', {});
  readonly #undo: HTMLButtonElement;

  /** `choose` gets no value when the player takes a choice back. */
  constructor(name: string, title: string, options: Option[], choose: (value?: CvarValue) => void) {
    this.#options = options;
    // A click, unlike a change, also comes from the option already in force, which the player may want to keep.
    this.#radios = options.map(({ value }) =>
      element('input', { type: 'radio', name, value: `${value}`, onclick: () => choose(value) }),
    );
    const labels = options.map(({ label }, i) => element('label', {}, this.#radios[i]!, label));
    this.#undo = element('button', { type: 'button', ariaLabel: `Reset ${title}`, onclick: () => choose() }, '↺');
    const choices = element('div', { className: 'choices' }, ...labels);
    // WebKit never makes a legend a cell of the grid.
    this.element = element(
      'fieldset',
      { name, ariaLabel: title },
      element('span', {}, title),
      choices,
      this.#undo,
      this.#note,
    );
  }

  show({ current, chosen, locked, note }: RowState): void {
    this.#radios.forEach((radio, i) => {
      radio.checked = this.#options[i]!.value === current;
      radio.disabled = locked;
      radio.parentElement!.classList.toggle('current', radio.checked);
    });
    this.element.classList.toggle('locked', locked);
    this.#undo.disabled = !chosen;
    setText(this.#note, note);
  }
}

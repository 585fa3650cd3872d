import type { ComponentChildren, VNode } from 'preact';
import { formatPlace, layerTitle, type Entry } from '../../../core/kernel/config/index.ts';
import { drawer, revealCvar } from '../ui.ts';

export type Option = string | readonly [value: string, text: string];

interface ChoiceProps {
  label: string;
  value: string;
  options: readonly Option[];
  /** Whether the choice departs from how things are by default. */
  active?: boolean;
  onChoose(this: void, value: string): void;
}

export const optionsOf = (options: readonly Option[]): VNode[] =>
  options.map((option) => {
    const [value, text] = typeof option === 'string' ? [option, option] : option;
    return (
      <option key={value} value={value}>
        {text}
      </option>
    );
  });

export function Choice({ label, value, options, active, onChoose }: ChoiceProps): VNode {
  return (
    <label class="choice" data-active={active || undefined}>
      {label}
      <select aria-label={label} value={value} onChange={({ currentTarget }) => onChoose(currentTarget.value)}>
        {optionsOf(options)}
      </select>
    </label>
  );
}

interface CheckProps {
  label: string;
  title?: string;
  checked?: boolean;
  onToggle(this: void, checked: boolean): void;
}

export function Check({ label, title, checked = false, onToggle }: CheckProps): VNode {
  return (
    <label class="check" title={title}>
      <input type="checkbox" checked={checked} onChange={({ currentTarget }) => onToggle(currentTarget.checked)} />
      {label}
    </label>
  );
}

/** `file:line`, which opens the ini text there. */
export function PlaceLink({ file, line = 0 }: Pick<Entry, 'file' | 'line'>): VNode | null {
  if (file === undefined) return null;
  const place = { file, line };
  return (
    <button class="link place" title={formatPlace(place)} onClick={() => (drawer.value = { kind: 'source', place })}>
      <bdi>{formatPlace(place)}</bdi>
    </button>
  );
}

export function CvarLink({ name }: { name: string }): VNode {
  return (
    <button class="name" title={name} onClick={() => revealCvar(name)}>
      {name}
    </button>
  );
}

/** An entry's layer, and its source where that says more. */
export function Source({ entry: { layer, source } }: { entry: Entry }): VNode {
  return (
    <span class="source">
      <span class="layer" data-layer={layer}>
        {layerTitle(layer)}
      </span>{' '}
      {source !== layer && <span class="code">{source}</span>}
    </span>
  );
}

/** Ignores the second click of a double click, which would hit the button that has taken this one's place. */
export const onSingleClick =
  (act: () => void) =>
  ({ detail }: MouseEvent): void => {
    if (detail < 2) act();
  };

export function Empty({ children }: { children: ComponentChildren }): VNode {
  return <p class="empty">{children}</p>;
}

/** Moves the focus among the elements that match a selector by two arrow keys, Home and End. */
export function arrowKeys(selector: string, back = 'ArrowUp', forward = 'ArrowDown'): (event: KeyboardEvent) => void {
  return (event) => {
    const items = [...(event.currentTarget as Element).querySelectorAll<HTMLElement>(selector)];
    const at = items.indexOf(event.target as HTMLElement);
    const to = { [back]: at - 1, [forward]: at + 1, Home: 0, End: items.length - 1 }[event.key];
    if (at < 0 || to === undefined) return;
    event.preventDefault();
    items[to]?.focus();
  };
}

export const Head = ({ titles }: { titles: string[] }): VNode => (
  <thead>
    <tr>
      {titles.map((title) => (
        <th key={title}>{title}</th>
      ))}
    </tr>
  </thead>
);

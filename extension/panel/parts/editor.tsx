import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { levelValues, type Group } from '../../../core/kernel/config/index.ts';
import { LEVEL_NAMES, RESOLUTION_QUALITY, type CvarValue, type Declaration } from '../../../core/kernel/cvars/index.ts';
import { optionsOf, type Option } from './controls.tsx';

interface EditorProps {
  name: string;
  value: CvarValue | undefined;
  declaration?: Declaration;
  group?: Group;
  /** Why it cannot be edited. */
  locked?: string;
  /** Resolves to whether the game took it. */
  write(this: void, value: CvarValue): Promise<boolean>;
  onRevert(this: void): void;
}

function choicesFor({ name, value, declaration, group }: EditorProps): readonly Option[] | undefined {
  // The resolution may be any percentage, so it is typed.
  if (!group || name === RESOLUTION_QUALITY) return declaration?.values;
  const levels = [...new Set([...levelValues(group), Number(value)])].sort((a, b) => a - b);
  return levels.map((level) => [String(level), `${level} ${LEVEL_NAMES[level] ?? ''}`]);
}

/** As in the Styles pane: an arrow steps by 1, with Shift by 10 and with Alt by a tenth. */
function stepped(number: number, { type, min = -Infinity, max = Infinity }: Declaration, event: KeyboardEvent): number {
  const fine = type === 'float' && (event.altKey || max - min <= 2);
  const step = (event.shiftKey ? 10 : 1) * (fine ? 0.1 : 1) * (event.key === 'ArrowUp' ? 1 : -1);
  return Math.min(max, Math.max(min, +(number + step).toPrecision(12)));
}

function TextEditor({ name, value = '', declaration, locked, write, onRevert }: EditorProps): VNode {
  const [draft, setDraft] = useState<string>();
  async function commit(text: string): Promise<void> {
    setDraft(text);
    // A refused text stays, to be corrected.
    if (await write(text)) setDraft((latest) => (latest === text ? undefined : latest));
  }
  function revert(): void {
    setDraft(undefined);
    onRevert();
  }
  function onKeyDown(event: KeyboardEvent & { currentTarget: HTMLInputElement }): void {
    const text = event.currentTarget.value;
    const steps = /^Arrow(Up|Down)$/.test(event.key) && typeof value === 'number' && Number.isFinite(+text);
    if (event.key === 'Enter') void commit(text);
    else if (event.key === 'Escape' && draft !== undefined) revert();
    else if (steps && declaration) void commit(String(stepped(+text, declaration, event)));
    else return;
    event.preventDefault();
    event.stopPropagation();
  }
  return (
    <input
      type="text"
      aria-label={name}
      title={locked}
      disabled={!!locked}
      spellcheck={false}
      data-type={typeof value}
      value={draft ?? String(value)}
      onInput={({ currentTarget }) => setDraft(currentTarget.value)}
      onBlur={() => draft !== undefined && void write(draft).then(() => setDraft(undefined))}
      onKeyDown={onKeyDown}
    />
  );
}

/** The control that fits a cvar's type. */
export function Editor(props: EditorProps): VNode {
  const { name, value, declaration, locked, write } = props;
  const common = { 'aria-label': name, title: locked, disabled: !!locked };
  if (declaration?.type === 'bool') {
    return (
      <label class="check">
        <input type="checkbox" {...common} checked={value === true} onChange={() => void write(!value)} />
        {String(value)}
      </label>
    );
  }
  const choices = choicesFor(props);
  if (!choices) return <TextEditor {...props} />;
  return (
    <select {...common} value={String(value)} onChange={({ currentTarget }) => void write(currentTarget.value)}>
      {optionsOf(choices)}
    </select>
  );
}

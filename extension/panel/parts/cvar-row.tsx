import type { VNode } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { describeUnapplied } from '../../../core/devtools/inspect/index.ts';
import { findCvar } from '../../../core/kernel/config/index.ts';
import type { CvarValue } from '../../../core/kernel/cvars/index.ts';
import { whyRefused, type CvarState } from '../../../core/kernel/runtime/index.ts';
import type { Game } from '../model/game.ts';
import { showValue } from '../model/wording.ts';
import { expanded, refusedEdit, toggled } from '../ui.ts';
import { PlaceLink, Source } from './controls.tsx';
import { Editor } from './editor.tsx';
import { scrollToRow } from './long-list.tsx';
import { Stack, Unset } from './stack.tsx';

const FLASH = [{ backgroundColor: 'var(--flash)' }, {}];
/** In a few steps, since each one repaints, and a change of profile flashes every row at once. */
const FADE = { duration: 1000, easing: 'steps(4)' };

export function CvarRow({ game, state }: { game: Game; state: CvarState }): VNode {
  const { name, value, stack } = state;
  const [top] = stack;
  const known = findCvar(game.config.catalog, name) ?? { name };
  const open = expanded.value.has(name);
  const error = refusedEdit.value?.name === name ? refusedEdit.value.error : undefined;
  const dismiss = (): void => void (refusedEdit.value = undefined);
  const [unapplied] = describeUnapplied(game.unapplied, [name]);

  const row = useRef<HTMLDivElement>(null);
  const shown = useRef(value);
  useLayoutEffect(() => {
    if (shown.current === value) return;
    shown.current = value;
    row.current!.animate(FLASH, FADE);
  }, [value]);

  // Under the last row in view, a refusal would go unseen.
  useLayoutEffect(() => {
    if (error) scrollToRow(row.current!.nextElementSibling!);
  }, [error]);

  async function write(written: CvarValue): Promise<boolean> {
    const refused = await game.ask({ type: 'write', layer: 'console', values: { [name]: written } });
    refusedEdit.value = refused === undefined ? undefined : { name, error: refused };
    return refused === undefined;
  }
  const expand = (to: boolean): void => void (expanded.value = toggled(expanded.value, name, to));

  return (
    <div class="cvar" data-cvar={name}>
      <div class="row" ref={row} onFocusIn={() => error && dismiss()}>
        <button
          class="name twisty"
          title={known.declaration?.help ?? name}
          aria-expanded={open}
          onClick={() => expand(!open)}
          onKeyDown={({ key }) => /^Arrow(Left|Right)$/.test(key) && expand(key === 'ArrowRight')}
        >
          {name}
        </button>
        <span class="editor">
          <Editor
            name={name}
            value={top?.value}
            declaration={known.declaration}
            group={game.config.groups.get(name)}
            locked={whyRefused(known, 'console', game.setup.development)}
            write={write}
            onRevert={dismiss}
          />
        </span>
        {top && <Source entry={top} />}
        {top && <PlaceLink {...top} />}
        {top?.layer === 'console' && top.via === undefined && <Unset game={game} entry={top} />}
      </div>
      {error && (
        <p class="note error" role="alert">
          {error}
        </p>
      )}
      {top && top.value !== value && <p class="note warning">The game keeps {showValue(value)} until it restarts.</p>}
      {unapplied && <p class="note warning">{unapplied}</p>}
      {open && <Stack game={game} state={state} />}
    </div>
  );
}

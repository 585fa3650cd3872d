// The settings screen: the menu model, drawn as a dialog at the side of the game, which stays in view.
import { findAuto } from '../../auto/index.ts';
import type { Entry } from '../../kernel/config/index.ts';
import { parseValue, SCREEN_PERCENTAGE, type CvarValue, type Declarations } from '../../kernel/cvars/index.ts';
import { deviceReport, type Runtime, type Scalability } from '../../kernel/runtime/index.ts';
import { settingsMenu, type Menu, type MenuItem } from '../menu/index.ts';
import { openDialog } from './dialog.ts';
import { wordsFrom, type Labels, type Words } from './labels.ts';
import { createRow, element, type Row, type RowState } from './row.ts';

export interface SettingsOptions {
  labels?: Labels;
  /** Values to offer for a number or a text, by its name, in place of a slider or a box. */
  choices?: Record<string, CvarValue[]>;
  /** The game's own content, above and below the settings. */
  before?: Node;
  after?: Node;
}

const AUTO = 'auto';
const FRAME_CAPS = [30, 60, 120, 0];

function holderOf({ layer }: Entry, words: Words): string {
  if (layer === 'url') return words.say('byLink');
  return words.say(layer === 'console' || layer === 'measure' ? 'byTools' : 'byGame');
}

function stateOf(item: MenuItem, words: Words, offered?: CvarValue[]): RowState {
  const { name, current, chosen, lockedBy, needsRestart } = item;
  const fitting = offered?.filter((value) => !parseValue(item, value).error);
  const values = fitting ?? item.options?.map(({ value }) => value);
  return {
    // A link or the config may have set a value that is not on offer, and the row must still show it.
    options:
      values && [...new Set([...values, current])].map((value) => ({ value, label: words.valueOf(name, value) })),
    current,
    // Beneath a lock, taking a choice back would change nothing that the player can see.
    canReset: chosen !== undefined && !lockedBy,
    isLocked: !!lockedBy,
    notes: [
      // A tier that locks every group says so once, in its own row.
      lockedBy && !lockedBy.via && words.say('locked', { holder: holderOf(lockedBy, words) }),
      needsRestart && words.say('needsRestart'),
    ].filter((note) => typeof note === 'string'),
  };
}

function tierState({ tier, inForce }: Menu, words: Words): RowState {
  const state = stateOf(tier, words);
  const isAuto = tier.chosen === undefined && !tier.lockedBy;
  const { lowest, highest } = inForce.levels ?? {};
  const [low, high] = [lowest, highest].map((level) =>
    level === undefined ? words.valueOf(tier.name, tier.current) : words.valueOf('sg.', level),
  );
  const levels = low === high ? low! : words.say('levelRange', { lowest: low!, highest: high! });
  if (tier.custom) state.notes.push(words.say('custom'));
  if (isAuto) state.notes.push(words.say('now', { levels, percentage: inForce.resolution }));
  const options = [{ value: AUTO, label: words.say('auto') }, ...state.options!];
  return { ...state, options, current: isAuto ? AUTO : tier.current };
}

function groupState(group: Menu['groups'][number], { inForce }: Menu, words: Words, uses: Runtime['uses']): RowState {
  const state = stateOf(group, words);
  for (const pin of group.pinned.filter(({ name }) => uses(name))) {
    const { name, value, layer } = pin;
    if (layer === 'auto' && name === SCREEN_PERCENTAGE) {
      state.notes.push(words.say('heldByAuto', { percentage: inForce.resolution }));
    } else if (layer !== 'auto' && layer !== 'player') {
      const said = words.valueOf(name, value);
      const parts = { name: words.nameOf(name), value: typeof value === 'boolean' ? said.toLowerCase() : said };
      state.notes.push(words.say('held', { ...parts, holder: holderOf(pin, words) }));
    }
  }
  return state;
}

function createFooter(report: () => string, resetAll: () => void, words: Words): HTMLElement {
  const status = element('p', {});
  status.setAttribute('role', 'status');
  const text = element('textarea', { ariaLabel: words.say('copyReport'), rows: 4, readOnly: true, hidden: true });

  async function copy(): Promise<void> {
    text.value = report();
    try {
      await navigator.clipboard.writeText(text.value);
      status.textContent = words.say('copied');
    } catch {
      // A page on plain HTTP, or in a portal's frame, has no clipboard.
      status.textContent = words.say('copyByHand');
      text.hidden = false;
      text.select();
    }
  }

  return element(
    'footer',
    {},
    element('button', { type: 'button', name: 'reset', onclick: resetAll }, words.say('resetAll')),
    element('button', { type: 'button', name: 'report', onclick: () => void copy() }, words.say('copyReport')),
    status,
    text,
  );
}

/** It lies over the foot of the screen, so that no row moves when it appears. */
function createUndoBar(undo: () => void, words: Words): { element: HTMLElement; show(isOffered: boolean): void } {
  const message = element('span', {});
  message.setAttribute('role', 'status');
  const button = element('button', { type: 'button', name: 'undo', onclick: undo }, words.say('undo'));
  const bar = element('div', { className: 'cvarcade-undo' }, message, button);
  return {
    element: bar,
    show(isOffered) {
      // Or keys would reach the game behind the screen.
      if (!isOffered && document.activeElement === button) bar.closest('dialog')!.querySelector('button')!.focus();
      if (bar.hidden === isOffered) message.textContent = isOffered ? words.say('erased') : '';
      bar.hidden = !isOffered;
    },
  };
}

/** Opens the settings screen, unless it is open. Returns its dialog, which is removed from the page when it closes. */
export function openSettings<D extends Declarations>(
  quality: Scalability<D>,
  { labels, choices, before, after }: SettingsOptions = {},
): HTMLDialogElement {
  const already = document.querySelector<HTMLDialogElement>('dialog.cvarcade-settings[open]');
  if (already) return already;
  const { uses } = quality.runtime;
  const words = wordsFrom(labels);
  const offered: SettingsOptions['choices'] = { 't.MaxFPS': FRAME_CAPS, ...choices };
  const rows = new Map<string, Row>();
  const sections = [0, 1, 2].map(() => element('section', {}));

  const menuNow = (): Menu => settingsMenu(quality);
  const undoBar = createUndoBar(() => menuNow().undo?.(), words);
  /** What was erased on an earlier visit is not offered again. */
  const staleUndo = menuNow().undo;

  function chooseTier(value?: CvarValue): void {
    // A press just before this one may not have been applied yet.
    quality.runtime.frames.flush();
    const { tier } = menuNow();
    const picked = value === AUTO ? undefined : value;
    // A press on the tier that is lit would only erase the choices for single groups.
    if (picked !== tier.chosen) tier.choose(picked);
    if (value === AUTO) findAuto(quality.runtime)?.start();
  }

  function resetAll(): void {
    for (const row of rows.values()) row.revert();
    menuNow().resetAll();
  }

  function show(): void {
    const menu = menuNow();
    undoBar.show(!!menu.undo && menu.undo !== staleUndo);
    const lists: [MenuItem, RowState][][] = [
      [[{ ...menu.tier, choose: chooseTier }, tierState(menu, words)]],
      menu.groups.filter(({ hasEffect }) => hasEffect).map((group) => [group, groupState(group, menu, words, uses)]),
      menu.cvars.map((item) => [item, stateOf(item, words, offered![item.name])]),
    ];
    lists.forEach((items, index) => {
      const section = sections[index]!;
      const shown = items.map(([{ name, declaration, choose }, state]) => {
        if (!rows.has(name)) rows.set(name, createRow(name, declaration, choose, words));
        rows.get(name)!.show(state);
        return rows.get(name)!.element;
      });
      // Moving a row, even to where it is, would take the focus from it.
      const isSame = shown.length === section.childElementCount && shown.every((row) => row.parentNode === section);
      if (!isSame) section.replaceChildren(...shown);
    });
  }

  const close: HTMLButtonElement = element(
    'button',
    { type: 'button', onclick: () => dialog.close() },
    words.say('close'),
  );
  const content = element(
    'div',
    {},
    element('header', {}, element('h2', {}, words.say('title')), close),
    before ?? '',
    element('div', { className: 'cvarcade-rows' }, ...sections),
    createFooter(() => deviceReport(quality), resetAll, words),
    after ?? '',
    undoBar.element,
  );
  show();
  const dialog = openDialog(words.say('title'), content);
  dialog.addEventListener('close', quality.onApply(show));
  return dialog;
}

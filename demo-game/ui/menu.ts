import type { CvarValue, Entry, Tier } from 'cvarcade';
import type { Auto } from 'cvarcade/auto';
import { deviceReport, settingsMenu, type Menu, type MenuItem } from 'cvarcade/menu';
import type { Quality } from '../quality.ts';
import { byId, setText } from './dom.ts';
import { MenuRow, type Option, type RowState } from './menu-row.ts';

const AUTO = 'auto';
/** For t.MaxFPS, the one number in the menu: the model lists no options for numbers. */
const FRAME_CAPS: Option[] = [30, 60, 120, 0].map((value) => ({ value, label: value ? `${value}` : 'None' }));
const HOLDERS: Partial<Record<Entry['layer'], string>> = { url: 'the link', console: 'the console', code: 'the game' };

/** `sg.ViewDistanceQuality` is "View Distance". */
const titleOf = (name: string): string => name.replace(/^\w+\.|Quality$/g, '').replace(/([a-z])([A-Z])/g, '$1 $2');

const holderOf = ({ layer, source }: Entry): string => HOLDERS[layer] ?? source;

function stateOf({ current, chosen, lockedBy }: MenuItem, notes: string[] = []): RowState {
  // A tier that locks every group says so once, in its own row.
  const lock = lockedBy && !lockedBy.via ? [`Locked by ${holderOf(lockedBy)}.`] : [];
  const note = [...lock, ...notes].join(' ');
  return { current, chosen: chosen !== undefined, locked: !!lockedBy, note };
}

/** Fills the settings dialog from the menu model, and keeps it true while it is open. Its `returnValue` is the phase to jump to, if any. */
export function createMenu(quality: Quality, auto: Auto): HTMLDialogElement {
  const dialog = byId<HTMLDialogElement>('menu');
  const rows = new Map<string, MenuRow>();

  function chooseTier(tier?: Tier): void {
    quality.setTier(tier);
    // The console may have stopped it.
    if (!tier) auto.start();
  }

  function addRow(section: string, name: string, row: MenuRow): MenuRow {
    byId(section).append(row.element);
    rows.set(name, row);
    return row;
  }

  function rowFor(section: string, { name, choose, options = FRAME_CAPS }: MenuItem): MenuRow {
    return rows.get(name) ?? addRow(section, name, new MenuRow(name, titleOf(name), options, choose));
  }

  function showTier({ tier, inForce }: Menu): void {
    const options = [{ value: AUTO, label: 'Auto' }, ...tier.options!];
    const choose = (value?: CvarValue): void => chooseTier(value === AUTO ? undefined : (value as Tier | undefined));
    const row = rows.get(tier.name) ?? addRow('tier', tier.name, new MenuRow(tier.name, 'Quality', options, choose));
    const isAuto = tier.chosen === undefined && !tier.lockedBy;
    const notes = [
      ...(tier.custom ? ['Custom.'] : []),
      ...(isAuto ? [`Now ${inForce.summary}. ${auto.status().reason}`] : []),
    ];
    row.show({ ...stateOf(tier, notes), current: isAuto ? AUTO : tier.current });
  }

  function show(): void {
    if (!dialog.open) return;
    const menu = settingsMenu(quality);
    const { tier, groups, cvars, inForce } = menu;
    showTier(menu);
    for (const group of groups) {
      const pins = group.pinned.filter(({ layer }) => layer !== 'player' && layer !== 'auto');
      const notes = pins.map((pin) => `One setting is held at ${pin.value} by ${holderOf(pin)}.`);
      // Auto moves the percentage without this group's level.
      if (group.pinned.some(({ name, layer }) => name === 'r.ScreenPercentage' && layer === 'auto')) {
        notes.push(`Auto has it at ${inForce.percentage}%.`);
      }
      rowFor('groups', group).show(stateOf(group, notes));
    }
    for (const item of cvars) rowFor('options', item).show(stateOf(item));
    byId('unlock').hidden = ![tier, ...groups, ...cvars].some(({ lockedBy }) => lockedBy?.layer === 'url');
    const { own, reason } = quality.tier();
    setText(byId('device'), `This device is ${own}: ${reason}.`);
  }

  async function copyReport(): Promise<void> {
    const report = byId<HTMLTextAreaElement>('report');
    report.value = deviceReport(quality);
    try {
      await navigator.clipboard.writeText(report.value);
      setText(byId('copied'), 'Copied.');
    } catch {
      // A page on plain HTTP, or in a portal's frame, has no clipboard.
      setText(byId('copied'), 'The browser refused the clipboard. Copy the report from here:');
      report.hidden = false;
      report.select();
    }
  }

  quality.onApply(show);
  auto.subscribe(show);
  byId('copy').addEventListener('click', () => void copyReport());
  byId('reset').addEventListener('click', () => {
    quality.player.reset();
    auto.start();
  });
  byId('open-menu').addEventListener('click', () => {
    dialog.returnValue = '';
    setText(byId('copied'), '');
    byId('report').hidden = true;
    dialog.showModal();
    byId('caption').hidden = true;
    show();
  });
  // A click on the backdrop is one on the dialog itself, which the form fills.
  dialog.addEventListener('click', ({ target }) => target === dialog && dialog.close());
  dialog.addEventListener('close', () => {
    byId('caption').hidden = false;
    // Space is the nova again, rather than a press of the button that opened the menu.
    byId('open-menu').blur();
  });
  return dialog;
}

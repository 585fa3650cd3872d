import type { Auto } from 'cvarcade/auto';
import { settingsMenu } from 'cvarcade/menu';
import { openSettings } from 'cvarcade/settings';
import type { Phase } from '../play/world.ts';
import type { Quality } from '../quality.ts';
import { byId, setText } from './dom.ts';

/** The package's settings screen, with the demo's own parts above and below. Returns whether it is open. */
export function createMenu(quality: Quality, auto: Auto, jumpTo: (phase: Phase) => void): { readonly open: boolean } {
  const parts = byId<HTMLTemplateElement>('menu-parts').content;
  const [before, after] = ['jump', 'about'].map((id) => parts.getElementById(id)!);
  const [unlock, device] = ['unlock', 'device'].map((id) => parts.getElementById(id)!);
  let dialog: HTMLDialogElement | undefined;

  function explain(): void {
    if (!dialog?.open) return;
    const { tier, groups, cvars } = settingsMenu(quality);
    unlock!.hidden = ![tier, ...groups, ...cvars].some(({ lockedBy }) => lockedBy?.layer === 'url');
    const { own, reason } = quality.tier();
    setText(device!, `This device is ${own}: ${reason}. ${auto.status().reason}`);
  }

  quality.onApply(explain);
  auto.subscribe(explain);
  for (const button of before!.querySelectorAll('button')) {
    button.addEventListener('click', () => {
      dialog!.close();
      jumpTo(button.value as Phase);
    });
  }
  byId('open-menu').addEventListener('click', () => {
    dialog = openSettings(quality, { before, after });
    byId('caption').hidden = true;
    explain();
    dialog.addEventListener('close', () => {
      byId('caption').hidden = false;
      // Space is the nova again, rather than a press of the button that opened the menu.
      byId('open-menu').blur();
    });
  });
  return {
    get open() {
      return !!dialog?.open;
    },
  };
}

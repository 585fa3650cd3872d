import type { Scalability } from 'cvarcade';

type Quality = Pick<Scalability, 'cvar' | 'tier' | 'setTier' | 'onApply' | 'runtime'>;

/** The pixels that are really drawn. The canvas and the engine go on giving the game's own size. */
export function drawnSize({ runtime }: Quality): string {
  const { width = 0, height = 0 } = runtime.sceneSize() ?? {};
  return `${width} × ${height}`;
}

/** A button for each tier, and one for the device's own. They are off while something outranks the player's pick. */
function tierButtons(quality: Quality): HTMLElement {
  const row = Object.assign(document.createElement('div'), { id: 'tiers' });
  row.setAttribute('role', 'group');
  row.setAttribute('aria-label', 'Quality tier');
  const buttons = (['low', 'medium', 'high', 'epic', undefined] as const).map((tier) => {
    const button = Object.assign(document.createElement('button'), { textContent: tier ?? 'device' });
    button.addEventListener('click', () => quality.setTier(tier));
    return { tier, button };
  });
  const unlock = Object.assign(document.createElement('a'), {
    textContent: 'Reload without the link’s tier',
    href: new URLSearchParams(location.search).has('webgpu') ? '?webgpu' : '?',
  });
  row.append(...buttons.map(({ button }) => button), unlock);

  function mark(): void {
    const { layer } = quality.cvar('r.QualityTier').stack()[0]!;
    const isHeld = layer === 'url' || layer === 'console';
    unlock.hidden = layer !== 'url';
    for (const { tier, button } of buttons) {
      button.disabled = isHeld;
      button.ariaPressed = String(tier ? tier === quality.tier().tier : !isHeld && layer !== 'player');
    }
  }
  quality.onApply(mark);
  mark();
  return row;
}

/** The foot of an example's page: the tier's buttons and a line of figures. */
export function addControls(quality: Quality, figures: () => string): void {
  const line = Object.assign(document.createElement('p'), { id: 'figures' });
  document.body.appendChild(document.createElement('footer')).append(tierButtons(quality), line);
  setInterval(() => (line.textContent = figures()), 250);
}

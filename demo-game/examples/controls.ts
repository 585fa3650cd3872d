import type { Scalability } from 'cvarcade';

type Quality = Pick<Scalability, 'cvar' | 'tier' | 'setTier' | 'onApply'>;

/** A button for each tier, and one for the device's own. They are off while something outranks the player's pick. */
function addTierButtons(quality: Quality): void {
  const row = document.querySelector('#tiers')!;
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
}

/** The page round an example: the tier's buttons and a line of figures. */
export function addControls(quality: Quality, figures: () => string): void {
  addTierButtons(quality);
  const line = document.querySelector('#figures')!;
  setInterval(() => (line.textContent = figures()), 250);
}

import type { Scalability } from 'cvarcade';

/** The page round an example: a button for each tier, a line of figures and, in development, the console. */
export function addControls(quality: Pick<Scalability, 'tier' | 'setTier' | 'onApply'>, figures: () => string): void {
  for (const tier of ['low', 'medium', 'high', 'epic'] as const) {
    const button = Object.assign(document.createElement('button'), { textContent: tier });
    const mark = (): void => void (button.ariaPressed = String(quality.tier().tier === tier));
    button.addEventListener('click', () => quality.setTier(tier));
    quality.onApply(mark);
    mark();
    document.querySelector('#tiers')!.append(button);
  }

  const line = document.querySelector('#figures')!;
  setInterval(() => (line.textContent = figures()), 250);
  if (import.meta.env.DEV) void import('cvarcade/overlay').then(({ mountOverlay }) => mountOverlay());
}

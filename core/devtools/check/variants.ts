// Reads a variant's name, which is <Profile>[_4K][_Docked|_Battery][+State].
import { plainName } from '../../kernel/cascade/index.ts';

/** What it can be a variant of: `Mobile_4K+Boss` is one of `Mobile`, and of `Mobile_4K` if a rule picks that by name. */
export function ownersOf(name: string): string[] {
  const stateless = name.replace(/\+[^+]*$/, '');
  return [stateless, stateless.replace(/_(Docked|Battery)$/i, ''), plainName(name)].filter((owner) => owner !== name);
}

/** `Mobile+Boss_4K` would wait for a state that is called `Boss_4K`. */
export const hasSuffixInState = (name: string): boolean => /\+[^+]*_(4K|Docked|Battery)$/i.test(name);

export const hasPowerBeforeDisplay = (name: string): boolean => /_(Docked|Battery)_4K/i.test(name);

export const describeMisorder = (name: string): string =>
  `Nothing can select ${name}: a variant is named <Profile>[_4K][_Docked|_Battery][+State], in that order.`;

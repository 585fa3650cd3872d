// The cascade as a graph. Each node has one parent, the thing that decided it, and the device is the root.
import { isGroupName, type Entry } from '../../../core/kernel/config/index.ts';
import type { GameState } from './game.ts';

export const DEVICE = 'device';
export const nodeOf = {
  rule: (index: number): string => `rule:${index}`,
  profile: (name: string): string => `profile:${name}`,
  layer: (name: string): string => `layer:${name}`,
  cvar: (name: string): string => `cvar:${name}`,
};
/** Stands for the stock profile of the device's form and tier, or for a profile that was given. */
export const NO_RULE = nodeOf.rule(-1);

export type Parents = Map<string, string>;

export function parentsOf({ selection, cvars }: Pick<GameState, 'selection' | 'cvars'>): Parents {
  const parents: Parents = new Map([[NO_RULE, DEVICE]]);
  selection.rules.forEach((_, index) => parents.set(nodeOf.rule(index), DEVICE));
  const rule = nodeOf.rule(selection.rules.findIndex(({ outcome }) => outcome === 'matched'));
  for (const name of selection.chain) parents.set(nodeOf.profile(name), rule);

  function deciderOf({ layer, source, via }: Entry): string {
    if (via !== undefined && isGroupName(via)) return nodeOf.cvar(via);
    // A tier's own defaults belong to whoever picked the tier.
    const pick = via === undefined ? undefined : cvars.get(via)?.stack[0];
    if (pick && pick.via === undefined) return deciderOf(pick);
    if (layer === 'tier') return nodeOf.profile(selection.profile);
    return layer === 'profile' ? nodeOf.profile(source) : nodeOf.layer(layer);
  }
  for (const { name, stack } of cvars.values()) if (stack[0]) parents.set(nodeOf.cvar(name), deciderOf(stack[0]));
  return parents;
}

function lineOf(parents: Parents, node: string): Set<string> {
  const line = new Set<string>();
  for (let at: string | undefined = node; at !== undefined && !line.has(at); at = parents.get(at)) line.add(at);
  return line;
}

/** A node, what led to it, and all that follows from it. */
export function pathThrough(parents: Parents, node: string): Set<string> {
  const followers = [...parents.keys()].filter((other) => lineOf(parents, other).has(node));
  return new Set([...lineOf(parents, node), ...followers]);
}

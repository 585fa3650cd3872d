import {
  builtInCvars,
  CINE,
  didYouMean,
  isCvarName,
  keyOf,
  MAX_PERCENTAGE,
  MIN_PERCENTAGE,
  parseNumber,
  parseValue,
  quoted,
  RESOLUTION_QUALITY,
  SCREEN_PERCENTAGE,
  type CvarValue,
  type Declaration,
  type Declarations,
  type KnownCvar,
} from '../cvars/index.ts';
import type { Complain, Place } from './diagnostic.ts';
import type { Entry } from './entry.ts';

/** Every cvar that the game declares or its config names, by key. */
export type Catalog = Map<string, KnownCvar>;

export const isGroupName = (name: string): boolean => /^sg\./i.test(name);

export const findCvar = (catalog: Catalog, name: string): KnownCvar | undefined => catalog.get(keyOf(name));

export function* namesIn(named: Map<string, { name: string }>): Generator<string> {
  for (const { name } of named.values()) yield name;
}

/** Throws, with the nearest names, when there is no such cvar. */
export function requireCvar(catalog: Catalog, name: string): KnownCvar {
  const found = findCvar(catalog, name);
  if (!found) throw new Error(`Unknown cvar ${quoted(name)}.${didYouMean(name, namesIn(catalog))}`);
  return found;
}

/** For a name that the game's code gives to a cvar or a command. */
export function requireFreeName(name: string, isTaken: boolean): void {
  if (!isCvarName(name)) throw new Error(`${quoted(name)} must be one word, without quotes, brackets or = ; | & ,`);
  if (isTaken) throw new Error(`The name ${quoted(name)} is in use. Names ignore case.`);
}

/** The core reads the built-in cvars, so a game may give them another range or other flags, but no other type. */
function requireBuiltInType(name: string, { type, values = [] }: Declaration): void {
  const builtIn = (builtInCvars as Declarations)[name];
  if (builtIn?.type && (type !== builtIn.type || values.some((value) => !builtIn.values!.includes(value)))) {
    throw new Error(`${name} is built in as ${builtIn.values?.join(', ') ?? builtIn.type}. Declare it so.`);
  }
}

/** A faulty declaration is a fault in the game's code, not in its config, so it throws. */
export function createCatalog(cvars: Declarations): Catalog {
  const catalog: Catalog = new Map();
  for (const [name, declaration] of Object.entries({ ...builtInCvars, ...cvars })) {
    requireBuiltInType(name, declaration);
    const { error } = parseValue({ name, declaration }, declaration.default);
    if (error) throw new Error(error);
    if (isGroupName(name)) throw new Error(`${quoted(name)} starts with sg., as only the config's groups may.`);
    requireFreeName(name, !!findCvar(catalog, name));
    catalog.set(keyOf(name), { name, declaration });
  }
  declareGroup(catalog, RESOLUTION_QUALITY);
  return catalog;
}

export function declareGroup(catalog: Catalog, name: string): KnownCvar {
  const declaration: Declaration = {
    type: 'level',
    default: 3,
    min: 0,
    max: CINE,
    player: true,
    help: 'Quality group',
  };
  if (name === RESOLUTION_QUALITY) {
    const { min = 0, max = MAX_PERCENTAGE } = findCvar(catalog, SCREEN_PERCENTAGE)!.declaration!;
    declaration.percentages = { min: Math.max(min, MIN_PERCENTAGE), max };
  }
  if (!findCvar(catalog, name)) catalog.set(keyOf(name), { name, declaration });
  return findCvar(catalog, name)!;
}

export type Origin = Pick<Entry, 'layer' | 'source' | 'via'>;

/** Makes an entry of an assignment in the config, or reports why it cannot be one. */
export type Bind = (name: string, value: CvarValue, origin: Origin, place?: Place) => Entry | undefined;

export function binder(catalog: Catalog, complain: Complain): Bind {
  return (name, written, origin, place) => {
    const known = findCvar(catalog, name) ?? { name };
    // Unreal writes -1 for no scaling.
    const isUnscaled = known.name === SCREEN_PERCENTAGE && parseNumber(String(written)) === -1;
    const { value, error } = isCvarName(name)
      ? parseValue(known, isUnscaled ? 100 : written, !!place)
      : { error: `${quoted(name)} is not a name.` };
    if (error !== undefined) return complain(place ?? { file: origin.source, line: 0 }, 'bad-value', error);
    catalog.set(keyOf(name), known);
    return { name: known.name, value: value!, ...origin, file: place?.file, line: place?.line };
  };
}

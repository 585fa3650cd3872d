import type { Declarations } from '../../kernel/cvars/index.ts';
import type { AdapterExtension, Addition, Extension, Scalability } from '../../kernel/runtime/index.ts';
import { knownEngines } from '../../kernel/support/index.ts';

/** What an adapter needs of a game's instance, whatever cvars that declares. */
export type Quality = Pick<Scalability, 'extend' | 'sceneSize' | 'onApply' | 'frames' | 'log'>;

/** Takes something off an engine again. */
export type Undo = () => void;

/** Several steps as one, which does nothing the second time. */
export const undoAll =
  (...steps: Undo[]): Undo =>
  () => {
    for (const step of steps.splice(0)) step();
  };

const attached = new WeakMap<object, Undo>();

interface Parts<D> {
  dispose: Undo;
  /** Whether a cvar has anything to act on in this game. One that is not listed always has. */
  uses?: { [Name in keyof D]?: () => boolean };
}

/**
 * Declares an adapter's cvars, and joins them to what `attach` does to an engine. An engine has one adapter: a second,
 * as after a hot reload, replaces the first, or it would scale what is already scaled.
 */
export function attachTo<D extends Declarations, More>(
  quality: Quality,
  engine: object,
  addition: Addition<D>,
  attach: (extension: AdapterExtension<D>, detach: Undo) => More & Parts<D>,
): Extension<D> & More {
  const readByGame = new Set<string>();
  let uses: Parts<D>['uses'] = {};
  const extension = quality.extend<D>({
    ...addition,
    uses: (name) => readByGame.has(name) || (uses?.[name]?.() ?? true),
  });
  attached.get(engine)?.();
  const parts = attach(extension, () => dispose());
  uses = parts.uses;
  const dispose = undoAll(parts.dispose, extension.dispose);
  attached.set(engine, dispose);
  knownEngines().set(engine, true);
  return { ...parts, cvar: (name) => (readByGame.add(name), extension.cvar(name)), dispose };
}

export function reportUnsupported({ log }: Quality, found: string, oldest: string): void {
  log('warn', `${found} is not supported, so the game runs unscaled. The adapter needs ${oldest} or later.`);
}

const warnedOf = new WeakMap<Quality, Set<string>>();

/**
 * Whether an engine's object still has the private fields that a feature needs. If it has not, one warning says so, and
 * the adapter leaves that feature alone.
 */
export function hasFields(
  quality: Quality,
  feature: string,
  owner: object | null | undefined,
  ...fields: string[]
): boolean {
  const missing = fields.find((field) => !owner || !(field in owner));
  if (!missing) return true;
  const warned = warnedOf.get(quality) ?? new Set();
  if (!warned.has(feature))
    quality.log('warn', `${feature} is off, since this version of the engine has no ${missing}.`);
  warnedOf.set(quality, warned.add(feature));
  return false;
}

/** The prototype that first defines a method, such as `Object3D.prototype`, for an entry that loads without its engine. */
export function baseOf<Thing extends object>(thing: Thing, method: string): Thing {
  const parent = Object.getPrototypeOf(thing) as Thing | null;
  return parent && method in parent ? baseOf(parent, method) : thing;
}

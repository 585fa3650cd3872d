// How separately built copies of this code find one another in a page, whichever loads first.
import { IterableWeakMap } from './iterable-weak-map.ts';

/** Raise it whenever a copy could misread another's messages, its `Runtime` or anything that they share. */
export const PROTOCOL_VERSION = 3;

/** Whether this copy can talk to a game. */
export const isCompatible = ({ protocol }: { protocol: number }): boolean => protocol === PROTOCOL_VERSION;

/** What copies of every version share under a name. Its shape never changes, and it says which version is in it. */
export const meetingPoint = <T>(name: string, create: () => T): T =>
  ((globalThis as Record<symbol, T | undefined>)[Symbol.for(`cvarcade.${name}`)] ??= create());

/** What the copies of this version share under a name. The first to ask makes it. */
export const shared = <T>(name: string, create: () => T): T => meetingPoint(`${name}@${PROTOCOL_VERSION}`, create);

/** The renderers and engines that an adapter or a tool has come across, through which the tools name what is drawn. */
export const knownEngines = (): IterableWeakMap<object, true> => shared('engines', () => new IterableWeakMap());

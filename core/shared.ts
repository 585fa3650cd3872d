/** What every copy of this code in the page shares under a name; the first to ask makes it. */
export const shared = <T>(name: string, create: () => T): T =>
  ((globalThis as Record<symbol, T | undefined>)[Symbol.for(`cvarcade.${name}`)] ??= create());

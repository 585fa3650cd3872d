import { findCvar } from '../../kernel/config/index.ts';
import type { Runtime } from '../../kernel/runtime/index.ts';

/** The cvars that are set to limit something and do not, each with a clause that says why. */
export function unappliedIn(runtime: Runtime): Record<string, string> {
  const { catalog } = runtime.config();
  return Object.fromEntries(
    runtime.snapshot().cvars.flatMap(({ name, value }) => {
      const why = value !== findCvar(catalog, name)?.declaration?.default && runtime.limits.whyUnapplied(name);
      return why ? [[name, why]] : [];
    }),
  );
}

/** A sentence for each reason, about all of them or those that are named. */
export function describeUnapplied(unapplied: Record<string, string>, only?: string[]): string[] {
  const entries = Object.entries(unapplied).filter(([name]) => only?.includes(name) ?? true);
  return [...new Set(entries.map(([, why]) => why))].map((reason) => {
    const names = entries.flatMap(([name, why]) => (why === reason ? name : []));
    return `${names.join(', ')} ${names.length > 1 ? 'change' : 'changes'} nothing: ${reason}.`;
  });
}

import { AsyncLocalStorage, createHook } from 'node:async_hooks';
import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { createJiti } from 'jiti';
import type { Declarations } from '../kernel/cvars/index.ts';
import type { Addition } from '../kernel/runtime/index.ts';
import { isRecord } from '../kernel/support/index.ts';
import * as cvarcade from '../index.ts';

export type Adapter = Addition<Declarations>;

function isDeclarations(value: unknown): value is Declarations {
  const members = isRecord(value) ? Object.values(value) : [];
  return members.length > 0 && members.every((member) => isRecord(member) && 'type' in member && 'default' in member);
}

const isAdapter = (value: unknown): value is Adapter => isRecord(value) && isDeclarations(value.cvars);

const startedTimers = new AsyncLocalStorage<NodeJS.Timeout[]>();

/** Stops the timers that a module leaves, which would keep a build from ending and pile up in a dev server. */
async function withoutTimers<T>(load: () => Promise<T>): Promise<T> {
  const timers: NodeJS.Timeout[] = [];
  const hook = createHook({
    init(_id, type, _trigger, resource) {
      if (type === 'Timeout' && startedTimers.getStore() === timers) timers.push(resource as NodeJS.Timeout);
    },
  }).enable();
  try {
    return await startedTimers.run(timers, load);
  } finally {
    hook.disable();
    timers.forEach(clearTimeout);
  }
}

/** Runs a game's TypeScript or JavaScript module, and gathers the declarations and the adapters' cvars that it exports. */
export async function loadCvars(file: string): Promise<{ cvars: Declarations; adapters: Adapter[] }> {
  if (!existsSync(file)) throw new Error(`There is no file ${file} to take the cvars from.`);
  const options = { moduleCache: false, fsCache: false, interopDefault: false, virtualModules: { cvarcade } };
  const exported = await withoutTimers(() => createJiti(import.meta.url, options).import<object>(resolve(file)));
  const [own, adapters] = [Object.values(exported).filter(isDeclarations), Object.values(exported).filter(isAdapter)];
  if (!own.length && !adapters.length) throw new Error(`${file} exports no cvars. Write: export const cvars = { … };`);
  return { cvars: Object.assign({}, ...own) as Declarations, adapters: [...new Set(adapters)] };
}

import { AsyncLocalStorage, createHook } from 'node:async_hooks';
import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { createJiti } from 'jiti';
import { filesOf, type Sources } from '../kernel/config/index.ts';
import type { Declarations } from '../kernel/cvars/index.ts';
import type { ConfigInput } from '../kernel/runtime/index.ts';
import { isRecord } from '../kernel/support/index.ts';
import * as cvarcade from '../index.ts';

interface Addition {
  cvars: Declarations;
  config?: ConfigInput;
}

function isDeclarations(value: unknown): value is Declarations {
  const members = isRecord(value) ? Object.values(value) : [];
  return members.length > 0 && members.every((member) => isRecord(member) && 'type' in member && 'default' in member);
}

function additionIn(exported: unknown): Addition | [] {
  if (isDeclarations(exported)) return { cvars: exported };
  return isRecord(exported) && isDeclarations(exported.cvars) ? (exported as unknown as Addition) : [];
}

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

/**
 * Runs a game's TypeScript or JavaScript module and gathers every object of declarations that it exports.
 * An adapter's `{ cvars, config }` brings its default levels too.
 */
export async function loadCvars(file: string): Promise<Required<Pick<Sources, 'cvars' | 'files'>>> {
  if (!existsSync(file)) throw new Error(`There is no file ${file} to take the cvars from.`);
  const options = { moduleCache: false, fsCache: false, interopDefault: false, virtualModules: { cvarcade } };
  const exported = await withoutTimers(() => createJiti(import.meta.url, options).import<object>(resolve(file)));
  // As in the running game, its own declarations have the last word over an adapter's.
  const additions = [...new Set(Object.values(exported))]
    .sort((a, b) => Number(isDeclarations(a)) - Number(isDeclarations(b)))
    .flatMap(additionIn);
  if (!additions.length) throw new Error(`${file} exports no cvars. Write: export const cvars = { … };`);
  return {
    cvars: Object.assign({}, ...additions.map(({ cvars }) => cvars)) as Declarations,
    files: additions.flatMap(({ config }) => filesOf(config)),
  };
}

import type { Memory } from './api.ts';

type Kind = Exclude<keyof Memory, 'more'>;

interface Account {
  kind: Kind;
  /** Bytes by part, such as a mip level of a face. */
  parts: Map<number, number>;
  /** All the accounts of the same context or device. */
  siblings: Set<Account>;
}

/** The bytes that the page's textures and buffers hold, until they are deleted, collected or lost. */
export interface Ledger {
  totals: Record<Kind, number>;
  /** Sets the size of one part of a resource. */
  record(owner: object, resource: object | null, kind: Kind, part: number, bytes: number): void;
  bytesOf(resource: object, part: number): number;
  /** Files a texture under render targets from now on. */
  markTarget(owner: object, texture: object | null): void;
  release(this: void, resource: object | null): void;
  releaseAll(owner: object): void;
}

export function createLedger(): Ledger {
  const totals = { textures: 0, renderTargets: 0, buffers: 0 };
  const accounts = new WeakMap<object, Account>();
  const owned = new WeakMap<object, Set<Account>>();
  const collected = new FinalizationRegistry(close);

  function close(account: Account): void {
    for (const bytes of account.parts.values()) totals[account.kind] -= bytes;
    account.parts.clear();
    account.siblings.delete(account);
  }

  function open(owner: object, resource: object, kind: Kind): Account {
    let account = accounts.get(resource);
    if (account) return account;
    if (!owned.has(owner)) owned.set(owner, new Set());
    account = { kind, parts: new Map(), siblings: owned.get(owner)! };
    account.siblings.add(account);
    accounts.set(resource, account);
    collected.register(resource, account);
    return account;
  }

  return {
    totals,
    record(owner, resource, kind, part, bytes) {
      if (!resource || !(bytes >= 0)) return;
      const account = open(owner, resource, kind);
      totals[account.kind] += Math.round(bytes) - (account.parts.get(part) ?? 0);
      account.parts.set(part, Math.round(bytes));
    },
    bytesOf: (resource, part) => accounts.get(resource)?.parts.get(part) ?? 0,
    markTarget(owner, texture) {
      const account = texture && open(owner, texture, 'renderTargets');
      if (account?.kind !== 'textures') return;
      account.kind = 'renderTargets';
      for (const bytes of account.parts.values()) {
        totals.textures -= bytes;
        totals.renderTargets += bytes;
      }
    },
    release(resource) {
      const account = resource && accounts.get(resource);
      if (account) close(account);
    },
    releaseAll: (owner) => owned.get(owner)?.forEach(close),
  };
}

import type { Resource } from '../../core/devtools/protocol/index.ts';
import { findContext } from '../../core/webgl/index.ts';
import type { Memory } from './api.ts';

type Kind = Exclude<keyof Memory, 'more'>;

const NOUNS = { textures: 'texture', renderTargets: 'target', buffers: 'buffer' } as const;

/** What is known of a resource. The last four can name it, and the first of them that is known does. */
interface Description {
  size?: string;
  format?: string;
  file?: string;
  /** The uniform or the attribute that reads it. */
  variable?: string;
  /** What it was uploaded from. */
  origin?: string;
  /** What it is in a framebuffer. */
  role?: string;
}

/** WebGPU has labels, and Spector.js has made a custom of the other for WebGL. */
interface Labelled {
  label?: unknown;
  __SPECTOR_Metadata?: { name?: unknown };
}

interface Account extends Description {
  kind: Kind;
  /** The context or the device. */
  owner: WeakRef<{ canvas?: object }>;
  resource: WeakRef<Labelled>;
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
  /** Adds to what is known of a resource that has been recorded. */
  describe(resource: object | null, description: Description): void;
  /** Empty if nothing names it. */
  nameOf(resource: object | undefined): string;
  /** Largest first. */
  list(this: void): Resource[];
  /** Files a texture under render targets from now on, unless it is an image, which the scaler draws to only to shrink it. */
  markTarget(owner: object, texture: object | null): void;
  release(this: void, resource: object | null): void;
  releaseAll(owner: object): void;
}

const MAX_NAME = 120;

function resourceOf({
  kind,
  owner,
  resource,
  parts,
  size = '',
  format = '',
  file,
  variable,
  origin,
  role,
}: Account): Resource {
  const { label, __SPECTOR_Metadata: metadata } = resource.deref() ?? {};
  const name =
    [label, metadata?.name, file, variable, origin, role].find((one) => one && typeof one === 'string') ?? '';
  const bytes = [...parts.values()].reduce((sum, part) => sum + part, 0);
  const { own } = findContext(owner.deref()?.canvas ?? owner)?.textures.takenFrom(resource.deref() ?? resource) ?? {};
  const shown = own ? `${size} of ${own.width}×${own.height}` : size;
  return { kind: NOUNS[kind], name: (name as string).slice(0, MAX_NAME), size: shown, format, bytes };
}

export function createLedger(): Ledger {
  const totals = { textures: 0, renderTargets: 0, buffers: 0 };
  const accounts = new WeakMap<object, Account>();
  const owned = new WeakMap<object, Set<Account>>();
  const live = new Set<Account>();
  const collected = new FinalizationRegistry(close);

  function close(account: Account): void {
    for (const bytes of account.parts.values()) totals[account.kind] -= bytes;
    account.parts.clear();
    account.siblings.delete(account);
    live.delete(account);
  }

  function open(owner: object, resource: object, kind: Kind): Account {
    let account = accounts.get(resource);
    if (account) return account;
    if (!owned.has(owner)) owned.set(owner, new Set());
    account = {
      kind,
      owner: new WeakRef(owner),
      resource: new WeakRef(resource),
      parts: new Map(),
      siblings: owned.get(owner)!,
    };
    account.siblings.add(account);
    live.add(account);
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
    describe(resource, description) {
      const account = resource && accounts.get(resource);
      if (account) Object.assign(account, description);
    },
    nameOf: (resource) => (resource && accounts.has(resource) ? resourceOf(accounts.get(resource)!).name : ''),
    list: () =>
      [...live]
        .map(resourceOf)
        .filter(({ bytes }) => bytes)
        .sort((a, b) => b.bytes - a.bytes),
    markTarget(owner, texture) {
      const account = texture && open(owner, texture, 'renderTargets');
      if (account?.kind !== 'textures' || account.origin) return;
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

import { randomUUID } from 'node:crypto';
import { chmodSync, chownSync, realpathSync, renameSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';

/** Writes a hidden file beside the target, with its mode and owner, and returns how to put it in the target's place. */
function stage(path: string, content: string | Buffer, temporaries: string[]): () => void {
  const existing = statSync(path, { throwIfNoEntry: false });
  // A link stays a link.
  const target = existing ? realpathSync(path) : path;
  const temporary = join(dirname(target), `.${basename(target)}.${randomUUID()}`);
  temporaries.push(temporary);
  writeFileSync(temporary, content, { flag: 'wx', flush: true });
  if (existing) chmodSync(temporary, existing.mode);
  // A server in a container runs as root, and must not take the file from its owner.
  if (existing && process.getuid?.() === 0) chownSync(temporary, existing.uid, existing.gid);
  return () => renameSync(temporary, target);
}

/** Replaces no file until all have been written in full, so a full disk leaves every one as it was. */
export function writeFiles(files: { path: string; content: string | Buffer }[]): void {
  const temporaries: string[] = [];
  try {
    for (const replace of files.map(({ path, content }) => stage(path, content, temporaries))) replace();
  } finally {
    for (const temporary of temporaries) rmSync(temporary, { force: true });
  }
}

// Zips the built extension for each browser's store, and its source for Mozilla's review.
import { relative, sep } from 'node:path';
import { cmd } from 'web-ext';
import { fromRoot, MANIFESTS } from './targets.ts';

/** What the build reads, and what tells a reviewer how to run it. A list, so that no stray file is sent. */
const SOURCE =
  /^(core|overlay|extension|demo-game|docs|LICENSE|(README|CHANGELOG)\.md|vite\.config\.ts|(manifest|package|package-lock|tsconfig(\.lib)?)\.json)$/;

function isSource(path: string): boolean {
  const parts = relative(fromRoot(), path).split(sep);
  return SOURCE.test(parts[0]!) && !parts.some((part) => part.startsWith('.') || part === 'node_modules');
}

async function zip(kind: string, sourceDir: string, wantFile?: (path: string) => boolean): Promise<void> {
  const { name, version } = MANIFESTS.firefox;
  const { extensionPath } = await cmd.build(
    { sourceDir, artifactsDir: fromRoot('dist'), filename: `${name}-${version}-${kind}.zip`, overwriteDest: true },
    { showReadyMessage: false, manifestData: { name, version }, fileFilter: wantFile && { wantFile } },
  );
  console.log(extensionPath);
}

for (const target of Object.keys(MANIFESTS)) await zip(target, fromRoot('dist', target));
await zip('source', fromRoot(), isSource);

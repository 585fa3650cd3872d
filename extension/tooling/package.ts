// Zips the built extension for each browser's store.
import { cmd } from 'web-ext';
import { fromRoot, MANIFESTS } from './targets.ts';

for (const [target, { name, version }] of Object.entries(MANIFESTS)) {
  const { extensionPath } = await cmd.build(
    {
      sourceDir: fromRoot('dist', target),
      artifactsDir: fromRoot('dist'),
      filename: `${name}-${version}-${target}.zip`,
      overwriteDest: true,
    },
    { showReadyMessage: false },
  );
  console.log(extensionPath);
}

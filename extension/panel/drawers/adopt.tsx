// For a page that has no cvarcade, and runs on a core that the extension has lent it.
import type { VNode } from 'preact';
import type { Game } from '../model/game.ts';
import { drawer } from '../ui.ts';
import { Copied } from './copy.tsx';

export function GuestNote(): VNode {
  return (
    <p class="note kept">
      This page has no cvarcade. It is untouched until you set something, and nothing is saved.{' '}
      <button onClick={() => (drawer.value = { kind: 'adopt' })}>Adopt it</button>
    </p>
  );
}

const ENGINES = [
  { entry: 'cvarcade/three', attach: 'attachThree', target: 'renderer' },
  { entry: 'cvarcade/pixi', attach: 'attachPixi', target: 'app' },
];

const TAG = '<script src="cvarcade.js" data-id="my-game" data-auto></script>';

function AdoptByTag(): VNode {
  return (
    <Copied text={TAG}>
      <p>
        Copy the files of <code>cvarcade/dist/lib/tag</code> next to the game's <code>index.html</code>, and make this
        its first script. Each player then gets the tier that suits their device.
      </p>
    </Copied>
  );
}

export function Adopt({ game }: { game: Game }): VNode {
  const found = ENGINES.filter(({ entry }) => game.setup.files.some(({ name }) => name === entry));
  if (!found.length) return <AdoptByTag />;
  const lines = [
    "import { createScalability } from 'cvarcade';",
    ...found.map(({ attach, entry }) => `import { ${attach} } from '${entry}';`),
    '',
    "const quality = createScalability({ id: 'my-game' });",
    ...found.map(({ attach, target }) => `${attach}(quality, ${target});`),
  ];
  return (
    <Copied text={lines.join('\n')}>
      <p>
        Install cvarcade, and add these lines once the renderer exists. Each player then gets the tier that suits their
        device.
      </p>
      <p>
        Without a bundler, <code>{TAG}</code> scales its resolution and textures.
      </p>
    </Copied>
  );
}

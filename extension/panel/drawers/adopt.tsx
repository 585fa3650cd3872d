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

export function Adopt({ game }: { game: Game }): VNode {
  const found = ENGINES.filter(({ entry }) => game.setup.files.some(({ name }) => name === entry));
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
    </Copied>
  );
}

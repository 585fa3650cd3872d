import { counted, showBytes, someOf } from '../../../kernel/support/index.ts';
import { environmentIn } from './environment-maps.ts';
import { bytesOf, entryFor, MIB, sidesOf, type Check } from './finding.ts';

/** A weak phone's scene has fewer pixels than such a texture has texels. */
const LONGEST_SIDE = 1024;
const FEWEST_BYTES = 24 * MIB;

export const largeTextures: Check = (run) => {
  const { resources, values } = run;
  const environment = environmentIn(resources);
  const large = resources.filter(
    (one) => one.kind === 'texture' && Math.max(...sidesOf(one)) > LONGEST_SIDE && !environment.includes(one),
  );
  if (bytesOf(large) < FEWEST_BYTES) return undefined;
  const found = {
    share: (0.75 * bytesOf(large)) / bytesOf(resources),
    message: `${showBytes(bytesOf(large))} is in ${counted(large.length, 'texture')} over ${LONGEST_SIDE} pixels: ${someOf(
      large.map(({ name, size }) => `${name} (${size})`),
      2,
    )}.`,
  };
  return (Number(values.get('r.MaxTextureSize')) || Infinity) > LONGEST_SIDE
    ? { ...found, fix: 'Limit their size.', code: entryFor(run, 'r.MaxTextureSize', LONGEST_SIDE) }
    : {
        ...found,
        fix: 'r.MaxTextureSize cannot safely shrink them. Give them mipmaps, or load smaller files.',
        code: "const folder = quality.cvar('r.MaxTextureSize').value === 1024 ? 'half' : 'full';",
      };
};

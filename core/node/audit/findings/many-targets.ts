import { showBytes } from '../../../kernel/support/index.ts';
import { bytesOf, MIB, type Check } from './finding.ts';

const FEWEST_TARGETS = 12;
const FEWEST_BYTES = 16 * MIB;

/** Each is too small for the list of the largest resources. */
export const manyTargets: Check = ({ resources }) => {
  const targets = resources.filter(({ kind }) => kind === 'target');
  const [alike] = [...new Set(targets.map(({ size }) => size))]
    .map((size) => targets.filter((target) => target.size === size))
    .filter(({ length }) => length >= FEWEST_TARGETS)
    .sort((a, b) => bytesOf(b) - bytesOf(a));
  if (!alike || bytesOf(alike) < FEWEST_BYTES) return undefined;
  return {
    share: (bytesOf(alike) - 2 * alike[0]!.bytes) / bytesOf(resources),
    message: `${alike.length} targets of ${alike[0]!.size} hold ${showBytes(bytesOf(alike))}.`,
    fix: 'Share one between the passes that do not run together, and free each that is done with. Some engines make a set for every effect.',
    code: 'target.dispose();',
  };
};

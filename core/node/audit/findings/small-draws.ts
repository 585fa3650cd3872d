import { grouped } from '../../../kernel/support/index.ts';
import { totalOf, type Check } from './finding.ts';

const FEWEST_DRAWS = 100;
/** Ten sprites. */
const SMALL_DRAW = 20;

/** For the 2D engines, which name no objects, and batch until the texture or the blend mode changes. */
export const smallDraws: Check = ({ breakdown: { passes, engine } }) => {
  const [draws, triangles] = [totalOf(passes, 'draws'), totalOf(passes, 'triangles')];
  if (engine || draws < FEWEST_DRAWS || triangles > draws * SMALL_DRAW) return undefined;
  return {
    share: 1 - triangles / SMALL_DRAW / draws,
    message: `${grouped(draws)} draws have only ${grouped(Math.round(triangles / draws))} triangles each, so batches keep breaking.`,
    fix: 'Pack the pictures into an atlas, and draw the sprites of one blend mode, mask or filter next to each other.',
  };
};

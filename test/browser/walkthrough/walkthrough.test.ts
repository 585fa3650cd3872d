import { expect, it } from 'vitest';
import { projectWith } from '../../unit/package/package.ts';
import { followWalkthrough, PLAIN_GAME } from './steps.ts';

it('each step of the walk-through does what the page says', async () => {
  await expect(followWalkthrough(projectWith(PLAIN_GAME))).resolves.toBeUndefined();
}, 600_000);

import { followWalkthrough, PLAIN_GAME } from '../browser/walkthrough/steps.ts';
import { projectWith } from '../unit/package/package.ts';

export default function retake() {
  return followWalkthrough(projectWith(PLAIN_GAME), async (name, page) => {
    await page.screenshot({ path: `docs/images/walkthrough-${name}.png` });
  });
}

import type { Model } from '../art/models.ts';
import { hash, noise } from '../math.ts';
import { screenX, screenY, type Band } from './land.ts';

/** One piece of scenery. */
export interface Prop {
  model: Model;
  x: number;
  y: number;
  /** How far towards the viewer it stands, whatever the height of its ground. */
  z: number;
  scale: number;
  /** The least `r.DetailMode` that shows it. */
  detail: number;
}

const LANDMARKS: Model[] = ['lighthouse', 'cottage', 'boat'];

function modelFor(band: Band, u: number, v: number, level: number): Model | undefined {
  const luck = hash(u, v, 1);
  if (level === 0) return luck < 0.012 && !band.level(u - 1, v) && !band.level(u, v - 1) ? 'boat' : undefined;
  if (level === 1) return luck < 0.016 ? 'lighthouse' : luck < 0.13 ? 'rock' : luck < 0.22 ? 'bush' : undefined;
  if (level > 5) return luck < 0.3 ? 'rock' : luck < 0.45 ? 'pine' : undefined;

  const wooded = noise(u / 3, v / 3, 21);
  if (wooded < 0.4 && level < 4 && luck < 0.14) return 'cottage';
  if (luck > wooded * 1.5 - 0.25) return luck > 0.88 ? 'bush' : luck > 0.6 ? 'flowers' : undefined;
  if (level > 3) return 'pine';
  const grove = noise(u / 4, v / 4, 34) + hash(u, v, 2) * 0.3;
  return grove < 0.52 ? 'maple' : grove < 0.78 ? 'oak' : 'cherry';
}

/** The scenery of a band. */
export function placeProps(band: Band): Prop[] {
  const props: Prop[] = [];
  band.forEachTile((u, v, level) => {
    // Scenery is drawn over the ground, so none may stand where a cliff would hide its foot.
    const cliff = Math.max(band.level(u + 1, v), band.level(u, v + 1), band.level(u + 1, v + 1));
    const model = modelFor(band, u, v, level);
    if (!model || cliff > level + (level ? 1 : 0) || band.level(u + 2, v + 2) > level + 3) return;

    const isLandmark = LANDMARKS.includes(model);
    const stray = (salt: number): number => 0.42 + (isLandmark ? 0.08 : (hash(u, v, salt) - 0.5) * 0.36);
    const [atU, atV] = [u + stray(3), v + stray(4)];
    const rank = hash(u, v, 5);
    props.push({
      model,
      x: screenX(atU, atV),
      y: screenY(atU, atV, level),
      z: screenY(atU, atV, 0),
      scale: isLandmark ? 1 : 0.8 + hash(u, v, 6) * 0.4,
      detail: isLandmark ? 0 : model === 'flowers' ? 2 : rank < 0.25 ? 0 : rank < 0.5 ? 1 : 2,
    });
  });
  return props;
}

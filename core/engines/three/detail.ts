import type { Object3D } from 'three';
import { FULL_DETAIL, type detailFeature, type Tag } from '../kit/index.ts';
import type { Context, Scaler } from './scaler.ts';

/** Tags are kept in `userData`, so that a clone has them, and a glTF file can. */
const isHiddenAt = (detail: number, { userData }: Object3D): boolean =>
  userData.detailMode > detail || userData.maxDetailMode < detail;

export const hasDetailTag = (object: Object3D): boolean => isHiddenAt(0, object) || isHiddenAt(FULL_DETAIL, object);

export const tagDetail: Tag<Object3D> = (object, min, max = Infinity) => {
  // A clone copies `userData` through JSON, which has no Infinity.
  Object.assign(object.userData, { detailMode: min, maxDetailMode: Math.min(max, FULL_DETAIL) });
  return object;
};

/** Never idle: a stand-in for the low levels has to go at the high ones. */
export function scaleDetail({ cvar }: Context<typeof detailFeature>): Scaler {
  const detailMode = cvar('r.DetailMode');
  return { hides: (object) => isHiddenAt(detailMode.value, object) };
}

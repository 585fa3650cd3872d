import type { Material, Object3D, Points, ShaderMaterial } from 'three';

const readsPixelPlace = (material: Material): boolean =>
  /\bgl_FragCoord\b(?!\.[zw]\b)/.test((material as ShaderMaterial).fragmentShader ?? '');

/** Whether a lower pixel ratio would move or resize something in a scene, as it is drawn to the canvas or to a target. */
export function measuresInPixels(object: Object3D, isToCanvas: boolean): boolean {
  const { material, isPoints, children } = object as Points;
  // three multiplies its own points' size by the ratio, which is right for the canvas alone.
  const isAffected = (one: Material): boolean =>
    isToCanvas
      ? readsPixelPlace(one) || (isPoints && 'isShaderMaterial' in one)
      : isPoints && 'isPointsMaterial' in one;
  return (
    (Array.isArray(material) ? material.some(isAffected) : !!material && isAffected(material)) ||
    children.some((child) => child.visible && measuresInPixels(child, isToCanvas))
  );
}

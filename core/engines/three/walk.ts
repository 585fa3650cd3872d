import type { LOD, Material, Mesh, Object3D } from 'three';
import { baseOf } from '../kit/index.ts';
import { hasRenderCallback, hasShadowCallback } from './callbacks.ts';
import { VisitedCache } from './pass.ts';
import type { Scaler, View } from './scaler.ts';

type Hook = 'hides' | 'visitNode' | 'visitMesh' | 'visitMaterial' | 'endWalk';

/**
 * Returns how to show a view's objects to the scalers, which gives the objects and materials that have callbacks. It runs
 * for every object in every frame, so with idle scalers a mesh costs a few reads and no look-up.
 */
export function createWalk(scalers: Scaler[]): (view: View) => (Object3D | Material)[] {
  const visited = new VisitedCache<Material>();
  let materialBase: Material | undefined;

  return (view) => {
    const busy = scalers.filter((scaler) => !scaler.isIdle?.());
    const having = (hook: Hook): Required<Scaler>[] => busy.filter((scaler) => scaler[hook]) as Required<Scaler>[];
    const [hiders, ofNodes] = [having('hides'), having('visitNode')];
    const [ofMeshes, ofMaterials] = [having('visitMesh'), having('visitMaterial')];
    const base = baseOf(view.scene, 'onBeforeRender');
    const withCallbacks: (Object3D | Material)[] = [];

    function visitMaterial(material: Material | undefined, mesh: Mesh): void {
      if (!material || visited.has(material)) return;
      visited.add(material);
      materialBase ??= baseOf(material, 'onBeforeRender');
      if (material.onBeforeRender !== materialBase.onBeforeRender) withCallbacks.push(material);
      for (const scaler of ofMaterials) scaler.visitMaterial(material, mesh, view);
    }

    function visitMesh(mesh: Mesh): void {
      for (const scaler of ofMeshes) scaler.visitMesh(mesh, view);
      const { material } = mesh;
      if (Array.isArray(material)) for (const one of material) visitMaterial(one, mesh);
      else visitMaterial(material, mesh);
    }

    function visit(object: Object3D): void {
      for (const scaler of hiders) if (scaler.hides(object)) return view.listing.lend(object, 'visible', false);
      if (hasRenderCallback(object, base) || hasShadowCallback(object, base)) withCallbacks.push(object);
      const { material, children } = object as Mesh;
      if (material) visitMesh(object as Mesh);
      if (children.length) {
        // An LOD has yet to choose the level that it shows.
        const includesHidden = view.isCompiling || (object as LOD).isLOD;
        for (const child of children) if (child.visible || includesHidden) visit(child);
      }
      if (!material) for (const scaler of ofNodes) scaler.visitNode(object, view);
    }

    visit(view.scene);
    visited.clear();
    for (const scaler of having('endWalk')) scaler.endWalk(view);
    return withCallbacks;
  };
}

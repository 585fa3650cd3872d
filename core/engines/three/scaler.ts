import type { Camera, Material, Mesh, Object3D, RenderTarget } from 'three';
import type { Extension } from '../../kernel/runtime/index.ts';
import type { Feature, Loans, Quality, Undo } from '../kit/index.ts';
import type { Pass } from './pass.ts';
import type { ThreeRenderer } from './renderer.ts';

/** One scene, drawn through one camera. The game's callbacks never find a loan of either kind in place. */
export interface View {
  scene: Object3D;
  camera: Camera;
  target: RenderTarget | null;
  /** The view from inside which this one is drawn, as a mirror's is. */
  outer?: View;
  /** The game is only warming up its shaders, those of hidden objects too. */
  isCompiling: boolean;
  /** Loans that decide what is drawn. They may be many, and end once three has listed its draws and drawn its shadows. */
  listing: Loans;
  /** Loans that every draw needs. They are few, and `Scaler.lend` makes them again after each callback. */
  drawing: Loans;
  /** Steps to take each time that the drawing loans are returned. */
  onReturn: Undo[];
}

/** One feature of the adapter. Its methods are called in this order for each view, unless it is idle. */
export interface Scaler {
  isIdle?(): boolean;
  /** Whether to leave out an object, with all that is under it. */
  hides?(object: Object3D): boolean;
  /** For an object with no material: a group, a light or an LOD. */
  visitNode?(node: Object3D, view: View): void;
  visitMesh?(mesh: Mesh, view: View): void;
  /** For each material that will be drawn, with one of its meshes. It may be met more than once. */
  visitMaterial?(material: Material, mesh: Mesh, view: View): void;
  endWalk?(view: View): void;
  lend?(view: View): void;
  dispose?(): void;
}

/** What a scaler is made from. */
export interface Context<F extends Feature = Feature<Record<never, never>>> {
  quality: Quality;
  cvar: Extension<F['cvars']>['cvar'];
  renderer: ThreeRenderer;
  pass: Pass;
}

const isNear = (a: number, b: number): boolean => Math.abs(a - b) <= 1;

/** Whether a view draws to the canvas, or to a target of its size, as a composer's is. */
export function isScreenSized({ target }: View, renderer: ThreeRenderer): boolean {
  if (!target) return true;
  const { width, height } = renderer.domElement;
  const fits = (scale: number): boolean => isNear(target.width, width * scale) && isNear(target.height, height * scale);
  return fits(1) || fits(1 / renderer.getPixelRatio());
}

/** As `isScreenSized`, at any scale. A square target of another size is more likely a bake. */
export function isScreenShaped(view: View, renderer: ThreeRenderer): boolean {
  if (isScreenSized(view, renderer)) return true;
  const { width, height } = view.target!;
  const aspect = renderer.domElement.width / renderer.domElement.height;
  return width !== height && (isNear(width, height * aspect) || isNear(height, width / aspect));
}

// Some materials measure in pixels, and mean the game's own. These keep their look when the pixels are others.
import type { Material, Object3D, Points, PointsMaterial, ShaderMaterial, Vector2 } from 'three';
import { IterableWeakMap } from '../../kernel/support/index.ts';
import type { Undo } from '../kit/index.ts';
import type { Canvas } from './canvas.ts';
import type { Pass } from './pass.ts';
import { isWebGlRenderer, type ThreeRenderer } from './renderer.ts';

export interface PixelUnits {
  /** Looks at what the pass draws to. */
  measure(): void;
  convert(material: Material, object: Object3D): void;
  dispose: Undo;
}

const POINT_SCALE = 'cvarcadePointScale';

const withScaledPoints = (vertexShader: string): string =>
  `#define main unscaledMain
${vertexShader}
#undef main
uniform float ${POINT_SCALE};
void main() { unscaledMain(); gl_PointSize *= ${POINT_SCALE}; }`;

const isNear = (a: unknown, b: number): boolean => typeof a === 'number' && Math.abs(a - b) <= 1;

export function createPixelUnits(renderer: ThreeRenderer, pass: Pass, canvas: () => Canvas): PixelUnits {
  const pointShaders = new IterableWeakMap<ShaderMaterial, { own: string; scaled: string }>();
  const pointScale = { value: 1 };
  /** The renderer's pixel ratio over the game's own. */
  let scale = 1;
  /** Whether the pass draws at the renderer's ratio, and not to a target that the game sized by its own. */
  let isAtScale = false;

  /** `gl_FragCoord.xy / resolution` has to span the canvas as it is. */
  function convertResolution({ uniforms }: ShaderMaterial): void {
    const { width, height } = canvas().size();
    const own = canvas().ownRatio();
    for (const name in uniforms) {
      const value = uniforms[name]?.value as Vector2 | undefined;
      if (!value || !isNear(value.x, width * own) || !isNear(value.y, height * own)) continue;
      pass.lend(value, 'x', renderer.domElement.width);
      pass.lend(value, 'y', renderer.domElement.height);
    }
  }

  /** A shader that is given the ratio or the height as they now are sizes its points rightly by itself. */
  const knowsScale = ({ uniforms }: ShaderMaterial): boolean =>
    Object.values(uniforms).some(({ value }) => value === canvas().ratio() || value === renderer.domElement.height);

  function convertPointSize(material: ShaderMaterial): void {
    let shader = pointShaders.get(material);
    if (shader?.own !== material.vertexShader) {
      shader = pointShaders.set(material, {
        own: material.vertexShader,
        scaled: withScaledPoints(material.vertexShader),
      });
      material.needsUpdate = true;
    }
    // Not enumerable, so that neither the game nor `clone()` comes across it.
    if (!(POINT_SCALE in material.uniforms))
      Object.defineProperty(material.uniforms, POINT_SCALE, { value: { value: 1 } });
    material.uniforms[POINT_SCALE]!.value = knowsScale(material) ? 1 : pointScale.value;
    pass.lend(material, 'vertexShader', shader.scaled);
  }

  return {
    measure() {
      const target = renderer.getRenderTarget();
      // A game that is told each ratio sees to all of this, and the WebGPU renderer's nodes do.
      const isOurs = isWebGlRenderer(renderer) && !canvas().isFollowed && !renderer.xr.isPresenting;
      scale = isOurs ? canvas().ratio() / canvas().ownRatio() : 1;
      isAtScale = !target || isNear(target.width, renderer.domElement.width);
      pointScale.value = isAtScale ? scale : 1;
    },
    convert(material, object) {
      const shader = material as ShaderMaterial;
      const points = material as PointsMaterial;
      if (shader.isShaderMaterial) {
        if (pointScale.value !== 1 && shader.fragmentShader.includes('gl_FragCoord')) convertResolution(shader);
        if ((object as Points).isPoints && (pointScale.value !== 1 || pointShaders.get(shader)))
          convertPointSize(shader);
      } else if (points.isPointsMaterial && !isAtScale) {
        // three multiplies the size by the renderer's ratio, whatever it draws to.
        pass.lend(points, 'size', points.size / scale);
      }
    },
    dispose: () => pointShaders.forEach((_, material) => (material.needsUpdate = true)),
  };
}

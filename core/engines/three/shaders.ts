// What a material's shaders do with a mesh's place, read from their final text, since a game may have patched any chunk.
import type { Material, WebGLRenderer } from 'three';

interface Program {
  vertexShader: WebGLShader;
  fragmentShader: WebGLShader;
}

export interface Placement {
  /** The vertex shader uses the mesh's matrices only as three's own chunks do. */
  isStock: boolean;
  /** Nor does the fragment shader use them, so an instance looks as a mesh does. */
  knowsInstances: boolean;
  /** Older versions forget the instance's matrix for tangents. */
  turnsTangents: boolean;
}

// These passages are written without white space.
const PROJECTION =
  '#ifdefUSE_INSTANCINGmvPosition=instanceMatrix*mvPosition;#endifmvPosition=modelViewMatrix*mvPosition;';
const OLD_TANGENT = 'transformedTangent=(modelViewMatrix*vec4(objectTangent,0.0)).xyz;';
const STOCK_VERTEX = [
  /uniformmat[34](model|modelView|normal)Matrix;/g,
  /#defineUSE_INSTANCING|#ifdefUSE_INSTANCINGattributemat4instanceMatrix;/g,
  PROJECTION,
  '#ifdefUSE_INSTANCINGworldPosition=instanceMatrix*worldPosition;#endifworldPosition=modelMatrix*worldPosition;',
  /#ifdefUSE_INSTANCINGmat3i?m=mat3\(instanceMatrix\);.{0,240}?#endiftransformedNormal=normalMatrix\*transformedNormal;/,
  'transformedTangent=(modelViewMatrix*vec4(transformedTangent,0.0)).xyz;',
  OLD_TANGENT,
  /texelFetch\(morphTexture,ivec2\([^,]*,gl_InstanceID\)/g,
];
const PLACE_IN_VERTEX = /(model|modelView|normal|instance)Matrix|gl_InstanceID|USE_INSTANCING(?!_)/;
/** These count only where they are switched on. */
const STOCK_FRAGMENT = [
  'uniformsampler2DtransmissionSamplerMap;uniformmat4modelMatrix;',
  /#ifdef(USE_NORMALMAP_OBJECTSPACE|OBJECTSPACE_NORMALMAP)uniformmat3normalMatrix;/,
];
const PLACE_IN_FRAGMENT =
  /uniform\w*mat[34][\w,]*(model|modelView|normal)Matrix|#define(USE_TRANSMISSION|USE_NORMALMAP_OBJECTSPACE|OBJECTSPACE)/;

const bare = (source: string | null): string => (source ?? '').replace(/\/\/.*|\/\*[^]*?\*\/|\s+/g, '');
const without = (source: string, passages: (string | RegExp)[]): string =>
  passages.reduce<string>((rest, passage) => rest.replace(passage, ''), source);

/** A program's two shaders, without comments and white space. */
export function sourcesOf(renderer: WebGLRenderer, program: Program): [vertex: string, fragment: string] {
  const gl = renderer.getContext();
  return [bare(gl.getShaderSource(program.vertexShader)), bare(gl.getShaderSource(program.fragmentShader))];
}

const placements = new WeakMap<Program, Placement>();

/** Unknown until the material has been drawn as it now is. */
export function placementOf(renderer: WebGLRenderer, material: Material): Placement | undefined {
  const { currentProgram: program, __version } = renderer.properties.get(material) as {
    currentProgram?: Program;
    __version?: number;
  };
  if (!program?.vertexShader || __version !== material.version) return undefined;
  let placement = placements.get(program);
  if (!placement) {
    const [vertex, fragment] = sourcesOf(renderer, program);
    const isStock = vertex.includes(PROJECTION) && !PLACE_IN_VERTEX.test(without(vertex, STOCK_VERTEX));
    const knowsInstances = isStock && !PLACE_IN_FRAGMENT.test(without(fragment, STOCK_FRAGMENT));
    placements.set(program, (placement = { isStock, knowsInstances, turnsTangents: !vertex.includes(OLD_TANGENT) }));
  }
  return placement;
}

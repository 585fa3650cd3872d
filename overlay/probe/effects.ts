// Tells a full-screen pass by the words in its shader's uniforms, which minifiers leave alone.
import { beneathScaler } from './bindings.ts';
import type { Gl } from './hook.ts';

const EFFECTS: [name: string, words: RegExp][] = [
  ['Bloom', /bloom|lumin\w*threshold|glow/i],
  ['Ambient occlusion', /ssao|gtao|hbao|aoRadius|occlusion|kernelRadius.*tNormal|tNormal.*kernelRadius/i],
  ['Depth of field', /bokeh|aperture|focusDistance|circleOfConfusion|\bcoc/i],
  ['Reflections', /\bssr/i],
  ['God rays', /godray|lightPosition.*decay|decay.*lightPosition/i],
  ['Outline', /outline|edgeColor|edgeStrength/i],
  ['Antialiasing', /fxaa|smaa|tArea|areaTexture/i],
  ['Blur', /blur|gaussian|\bdirection\b/i],
  ['Tone mapping', /toneMapping/i],
];

/** The effect that the context's present program works, if its words give it away. */
export function effectOf(context: Gl): string | undefined {
  const gl = beneathScaler(context);
  const program = gl.getParameter(gl.CURRENT_PROGRAM) as WebGLProgram | null;
  if (!program) return undefined;
  const length = gl.getProgramParameter(program, gl.ACTIVE_UNIFORMS) as number;
  const uniforms = Array.from({ length }, (_, index) => gl.getActiveUniform(program, index)?.name);
  // three.js, Babylon.js and PixiJS all define this.
  const names = gl
    .getAttachedShaders(program)
    ?.map((shader) => /SHADER_NAME (.*)/.exec(gl.getShaderSource(shader) ?? '')?.[1]);
  const words = [...uniforms, ...(names ?? [])].join(' ');
  return EFFECTS.find(([, pattern]) => pattern.test(words))?.[0];
}

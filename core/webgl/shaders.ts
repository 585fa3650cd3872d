// Rewrites GLSL so that what it measures in pixels is in the game's own. Each uniform's default of 0 changes nothing.

export const PREFIX = 'cvarcade_';
/** The game's pixels over the real ones, less 1. */
export const PIXEL_SCALE = `${PREFIX}pixel`;
/** The real pixels over the game's, less 1. */
export const POINT_SCALE = `${PREFIX}point`;
/** The real size, then the game's, of each scaled texture in use. A function that is handed a sampler knows no more of it. */
export const SIZES = `${PREFIX}sizes`;
export const MAX_SIZES = 4;

const FRAG_COORD = /\bgl_FragCoord\b(?!\.[zw]\b)/g;
const TEXEL_CALL = /\b(texelFetch(Offset)?|textureSize)(?=\s*\()|\btextureLod\b/g;
const SAMPLER_TYPE = /\b([iu]?)sampler(2DArray|2D|3D|Cube)(Shadow)?\b/g;

/** Line numbers stay as they are. */
export const withoutComments = (source: string): string =>
  source.replace(/\/\/.*|\/\*[^]*?\*\//g, (comment) => comment.replace(/.+/g, ' '));

const SCALED_SAMPLER = `uniform highp ivec4 ${SIZES}[${MAX_SIZES}];
highp vec4 @sizesOf(highp sampler2D s) {
  if (${SIZES}[0].x > 0) {
    highp ivec2 real = textureSize(s, 0);
    for (int i = 0; i < ${MAX_SIZES}; i++) if (${SIZES}[i].xy == real) return vec4(${SIZES}[i]);
  }
  return vec4(0);
}
highp ivec2 @textureSize(highp sampler2D s, int l) {
  highp vec4 z = @sizesOf(s);
  return z.x > 0. ? max(ivec2(z.zw) >> l, 1) : textureSize(s, l);
}
highp vec4 @texelFetch(highp sampler2D s, highp ivec2 p, int l) {
  highp vec4 z = @sizesOf(s);
  return texelFetch(s, z.x > 0. ? ivec2(floor((vec2(p) + .5) * z.xy / z.zw)) : p, l);
}
highp vec4 @textureLod(highp sampler2D s, highp vec2 p, highp float l) {
  highp vec4 z = @sizesOf(s);
  return textureLod(s, p, z.x > 0. ? l + log2(z.x / z.z) : l);
}
`;

/** GLSL has no generics, so each other type of sampler in a shader needs functions that only pass the call on. */
function functionsFor([type, scalar, shape, shadow]: RegExpMatchArray): string {
  const size = shape === '2D' || shape === 'Cube' ? 'ivec2' : 'ivec3';
  const texel = shadow ? 'float' : `${scalar}vec4`;
  const define = (result: string, name: string, parameters: string, call: string): string =>
    `highp ${result} @${name}(highp ${type} s, ${parameters}) { return ${call}; }\n`;
  const hasTexels = !shadow && shape !== 'Cube';
  const fetch = `highp ${size} p, int l`;
  const offset = hasTexels ? define(texel, 'texelFetchOffset', `${fetch}, ${size} o`, '@texelFetch(s, p + o, l)') : '';
  if (type === 'sampler2D') return offset;
  const place = `highp vec${shape === '2D' && !shadow ? 2 : 3} p, highp float l`;
  return (
    define(size, 'textureSize', 'int l', 'textureSize(s, l)') +
    (hasTexels ? define(texel, 'texelFetch', fetch, 'texelFetch(s, p, l)') + offset : '') +
    (shadow && shape !== '2D' ? '' : define(texel, 'textureLod', place, 'textureLod(s, p, l)'))
  );
}

/**
 * Declarations must follow every `#extension` and come before any use, and which code is first depends on `#if`. So they
 * go before each stretch of code that may be, and a guard lets one copy through.
 */
function declare(code: string, declarations: string): string {
  const lines = code.split('\n');
  let depth = 0;
  let isContinued = false;
  let startsStretch = true;
  for (const [index, line] of lines.entries()) {
    if (isContinued || /^\s*#/.test(line)) {
      depth += Number(/^\s*#\s*if/.test(line)) - Number(/^\s*#\s*endif/.test(line));
      isContinued = /\\\r?$/.test(line);
      startsStretch = true;
    } else if (startsStretch && line.trim()) {
      lines[index] = `#ifndef @\n#define @\n${declarations}\n#endif\n#line ${index + 1}\n${line}`;
      startsStretch = false;
      if (!depth) break;
    }
  }
  return lines.join('\n');
}

function convertVertex(code: string): string {
  if (!code.includes('gl_PointSize')) return code;
  return `${declare(code, '#define main @main')}
#undef main
uniform highp float ${POINT_SCALE};
void main() { @main(); gl_PointSize *= 1. + ${POINT_SCALE}; }`;
}

function convertFragment(code: string): string {
  const placed = code.replace(FRAG_COORD, `(gl_FragCoord * (1. + ${PIXEL_SCALE}))`);
  const fetched = /#\s*version\s+300/.test(code) ? placed.replace(TEXEL_CALL, '@$&') : placed;
  let declarations = placed === code ? '' : `uniform highp vec4 ${PIXEL_SCALE};\n`;
  if (fetched !== placed) {
    const types = new Map([...code.matchAll(SAMPLER_TYPE)].map((match) => [match[0], match]));
    declarations += SCALED_SAMPLER + [...types.values()].map(functionsFor).join('');
  }
  return declarations ? declare(fetched, declarations) : code;
}

/** Gives a shader that measures no pixels back as it came. */
export function convertShader(source: string, isVertex: boolean): string {
  const code = withoutComments(source);
  const converted = (isVertex ? convertVertex : convertFragment)(code);
  return converted === code ? source : converted.replaceAll('@', PREFIX);
}

// WebGL 1 has no blit, so there a picture is stretched by drawing it.
import { TEXTURE_2D, whileBound, type Gl, type Rectangle, type Surface } from './state.ts';

const VERTEX = `attribute vec2 at; uniform vec4 part; varying vec2 uv;
void main() { uv = mix(part.xy, part.zw, at); gl_Position = vec4(at * 2. - 1., 0, 1); }`;
const FRAGMENT =
  'uniform highp sampler2D map; varying highp vec2 uv; void main() { gl_FragColor = texture2D(map, uv); }';

/** Returns how to draw a part of a texture over the viewport, which leaves the game's state as it was. */
export function createQuad(raw: Gl): (texture: Surface, part: Rectangle, filter: number) => void {
  const arrays = raw.getExtension('OES_vertex_array_object')!;
  const program = raw.createProgram();
  for (const source of [VERTEX, FRAGMENT]) {
    const shader = raw.createShader(source === VERTEX ? raw.VERTEX_SHADER : raw.FRAGMENT_SHADER)!;
    raw.shaderSource(shader, source);
    raw.compileShader(shader);
    raw.attachShader(program, shader);
  }
  raw.linkProgram(program);
  const map = raw.getUniformLocation(program, 'map');
  const part = raw.getUniformLocation(program, 'part');
  const [array, corners] = [arrays.createVertexArrayOES(), raw.createBuffer()];

  return (texture, rectangle, filter) => {
    const saved = [raw.CURRENT_PROGRAM, raw.ARRAY_BUFFER_BINDING, arrays.VERTEX_ARRAY_BINDING_OES, raw.COLOR_WRITEMASK];
    const [ownProgram, ownBuffer, ownArray, mask] = saved.map((name) => raw.getParameter(name) as never);
    const switches = [raw.BLEND, raw.CULL_FACE, raw.DITHER].filter((name) => raw.isEnabled(name));
    for (const name of switches) raw.disable(name);
    raw.colorMask(true, true, true, true);
    raw.useProgram(program);
    raw.uniform1i(map, raw.getParameter(raw.ACTIVE_TEXTURE) - raw.TEXTURE0);
    raw.uniform4fv(
      part,
      rectangle.map((edge, index) => edge / (index % 2 ? texture.real.height : texture.real.width)),
    );
    arrays.bindVertexArrayOES(array);
    raw.bindBuffer(raw.ARRAY_BUFFER, corners);
    raw.bufferData(raw.ARRAY_BUFFER, new Uint8Array([0, 0, 2, 0, 0, 2]), raw.STREAM_DRAW);
    raw.vertexAttribPointer(0, 2, raw.UNSIGNED_BYTE, false, 0, 0);
    raw.enableVertexAttribArray(0);
    whileBound(raw, texture, () => {
      const isOverruled = filter === raw.NEAREST && !texture.isNearest;
      if (isOverruled) raw.texParameteri(TEXTURE_2D, raw.TEXTURE_MAG_FILTER, raw.NEAREST);
      raw.drawArrays(raw.TRIANGLES, 0, 3);
      if (isOverruled) raw.texParameteri(TEXTURE_2D, raw.TEXTURE_MAG_FILTER, raw.LINEAR);
    });

    raw.bindBuffer(raw.ARRAY_BUFFER, ownBuffer!);
    arrays.bindVertexArrayOES(ownArray!);
    raw.useProgram(ownProgram!);
    raw.colorMask(...(mask! as [boolean, boolean, boolean, boolean]));
    for (const name of switches) raw.enable(name);
  };
}

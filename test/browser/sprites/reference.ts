// The plainest way to draw a scene, sharing no code with the batcher: a texture, a matrix, a blend state and a draw
// for each sprite.
import type { Order } from 'cvarcade/sprites';
import { HEIGHT, WIDTH, type Scene } from './scenes.ts';

const VERTEX = `#version 300 es
uniform mat4 transform;
out vec2 uv;
void main() {
  vec2 corner = vec2(gl_VertexID % 2, gl_VertexID / 2);
  uv = corner;
  gl_Position = transform * vec4(corner, 0, 1);
}`;

const FRAGMENT = `#version 300 es
precision highp float;
uniform sampler2D picture;
uniform mat4 hue;
uniform vec4 tint;
uniform bool cutout;
in vec2 uv;
out vec4 result;
void main() {
  vec4 texel = texture(picture, uv);
  vec3 color = clamp(mat3(hue) * texel.rgb / max(texel.a, 1e-6), 0., 1.) * tint.rgb;
  float alpha = texel.a * tint.a;
  if (cutout && alpha < .498) discard;
  if (cutout) alpha = 1.;
  result = vec4(color * alpha, alpha);
}`;

const degrees = (radians: number) => (radians * 180) / Math.PI;

export function createReference(gl: WebGL2RenderingContext) {
  const program = gl.createProgram();
  for (const [type, source] of new Map([
    [gl.VERTEX_SHADER, VERTEX],
    [gl.FRAGMENT_SHADER, FRAGMENT],
  ])) {
    const shader = gl.createShader(type)!;
    gl.shaderSource(shader, source);
    gl.compileShader(shader);
    gl.attachShader(program, shader);
  }
  gl.linkProgram(program);
  const uniform = (name: string) => gl.getUniformLocation(program, name);
  const blendFactors = {
    normal: [gl.ONE, gl.ONE_MINUS_SRC_ALPHA],
    add: [gl.ONE, gl.ONE],
    multiply: [gl.DST_COLOR, gl.ONE_MINUS_SRC_ALPHA],
  } as const;

  function upload(picture: ImageData, [x, y, width, height]: readonly number[]) {
    const cropped = new ImageData(width, height);
    for (let row = 0; row < height; row++) {
      const from = ((y + row) * picture.width + x) * 4;
      cropped.data.set(picture.data.subarray(from, from + width * 4), row * width * 4);
    }
    const texture = gl.createTexture();
    gl.bindTexture(gl.TEXTURE_2D, texture);
    gl.pixelStorei(gl.UNPACK_PREMULTIPLY_ALPHA_WEBGL, true);
    gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA, gl.RGBA, gl.UNSIGNED_BYTE, cropped);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.LINEAR);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_S, gl.CLAMP_TO_EDGE);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_T, gl.CLAMP_TO_EDGE);
    return texture;
  }

  return ({ pictures, sprites, camera }: Scene, order: Order) => {
    const view = new DOMMatrix()
      .scale(2 / WIDTH, -2 / HEIGHT)
      .scale(camera.zoom)
      .rotate(-degrees(camera.rotation))
      .translate(-camera.x, -camera.y);
    gl.useProgram(program);
    gl.enable(gl.BLEND);
    if (order === 'depth') gl.enable(gl.DEPTH_TEST);
    gl.depthFunc(gl.LEQUAL);
    gl.uniform1i(uniform('cutout'), Number(order === 'depth'));

    const ordered = order === 'sorted' ? sprites.toSorted((a, b) => a.values.z - b.values.z) : sprites;
    for (const { picture, rectangle, values: sprite } of ordered) {
      const transform = view
        .translate(sprite.x, sprite.y, -sprite.z / 10)
        .rotate(degrees(sprite.rotation))
        .scale(sprite.scaleX * rectangle[2], sprite.scaleY * rectangle[3])
        .translate(Number(sprite.flipX) - sprite.anchorX, Number(sprite.flipY) - sprite.anchorY)
        .scale(sprite.flipX ? -1 : 1, sprite.flipY ? -1 : 1);
      const hue = new DOMMatrix().rotateAxisAngle(1, 1, 1, degrees(sprite.hue));
      const tint = [16, 8, 0].map((shift) => ((sprite.tint >> shift) & 255) / 255);
      gl.uniformMatrix4fv(uniform('transform'), false, transform.toFloat32Array());
      gl.uniformMatrix4fv(uniform('hue'), false, hue.toFloat32Array());
      gl.uniform4fv(uniform('tint'), [...tint, sprite.alpha]);
      const texture = upload(pictures[picture], rectangle);
      gl.blendFunc(...blendFactors[sprite.blend]);
      gl.drawArrays(gl.TRIANGLE_STRIP, 0, 4);
      gl.deleteTexture(texture);
    }
    gl.disable(gl.DEPTH_TEST);
  };
}

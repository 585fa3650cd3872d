// A bare WebGL game, with or without the scaler.
import { createScalability } from 'cvarcade';
import { attachWebGL } from 'cvarcade/webgl';

export const [WIDTH, HEIGHT] = [96, 64];

const VERTEX = `
attribute vec2 at; varying vec2 uv;
void main() { uv = at; gl_Position = vec4(at * 2. - 1., 0, 1); }`;

export interface RigOptions {
  version?: 1 | 2;
  isScaled?: boolean;
  attributes?: WebGLContextAttributes;
  settings?: object;
  development?: boolean;
  cvars?: object;
}

export function createRig({ version = 2, isScaled = true, attributes, settings, development, cvars }: RigOptions = {}) {
  const logged: string[] = [];
  const keep = (line: string) => void logged.push(line);
  const quality = createScalability({
    id: 'rig',
    store: false,
    device: { renderer: 'RTX 4090' },
    logger: { info() {}, warn: keep, error: keep },
    settings,
    development,
    cvars,
  });
  const adapter = isScaled ? attachWebGL(quality) : undefined;
  const canvas = document.body.appendChild(
    Object.assign(document.createElement('canvas'), { width: WIDTH, height: HEIGHT }),
  );
  const gl = canvas.getContext(version === 2 ? 'webgl2' : 'webgl', {
    antialias: false,
    ...attributes,
  }) as WebGL2RenderingContext;
  const native = (version === 2 ? WebGL2RenderingContext : WebGLRenderingContext).prototype as WebGL2RenderingContext;

  const toVersion = (source: string, isVertex: boolean) =>
    version === 1
      ? source
      : `#version 300 es\n${source}`
          .replaceAll('attribute ', 'in ')
          .replaceAll('varying ', isVertex ? 'out ' : 'in ')
          .replaceAll(/texture(2D|Cube)\(/g, 'texture(')
          .replace('void main', isVertex ? '$&' : 'out vec4 colour; $&')
          .replaceAll('gl_FragColor', 'colour');

  function link(vertex: string, fragment: string) {
    const program = gl.createProgram();
    for (const [type, source] of [
      [gl.VERTEX_SHADER, vertex],
      [gl.FRAGMENT_SHADER, fragment],
    ] as const) {
      const shader = gl.createShader(type)!;
      gl.shaderSource(shader, source);
      gl.compileShader(shader);
      if (!gl.getShaderParameter(shader, gl.COMPILE_STATUS)) throw new Error(gl.getShaderInfoLog(shader)!);
      gl.attachShader(program, shader);
    }
    gl.bindAttribLocation(program, 0, 'at');
    gl.linkProgram(program);
    return program;
  }

  const programs = new Map<string, WebGLProgram>();
  /** Uses the program with this `main`, which may read `uv`, `map`, `other` and `value`. */
  function use(main: string, vertex = VERTEX, sampler = 'sampler2D map') {
    const key = main + vertex + sampler;
    const fragment = `precision highp float; varying vec2 uv; uniform ${sampler}; uniform sampler2D other; uniform vec4 value;
void main() { ${main} }`;
    if (!programs.has(key)) programs.set(key, link(toVersion(vertex, true), toVersion(fragment, false)));
    const program = programs.get(key)!;
    gl.useProgram(program);
    gl.uniform1i(gl.getUniformLocation(program, 'other'), 1);
    return (...value: number[]) => gl.uniform4fv(gl.getUniformLocation(program, 'value'), value);
  }

  function setUp() {
    programs.clear();
    gl.bindBuffer(gl.ARRAY_BUFFER, gl.createBuffer());
    gl.bufferData(gl.ARRAY_BUFFER, new Float32Array([0, 0, 2, 0, 0, 2, ...Array(18).fill(0)]), gl.STATIC_DRAW);
    gl.vertexAttribPointer(0, 2, gl.FLOAT, false, 0, 0);
    gl.enableVertexAttribArray(0);
  }
  setUp();

  function texture(filter: number = gl.NEAREST, minFilter = filter, kind: number = gl.TEXTURE_2D) {
    const made = gl.createTexture();
    gl.bindTexture(kind, made);
    gl.texParameteri(kind, gl.TEXTURE_MAG_FILTER, filter);
    gl.texParameteri(kind, gl.TEXTURE_MIN_FILTER, minFilter);
    for (const wrap of [gl.TEXTURE_WRAP_S, gl.TEXTURE_WRAP_T]) gl.texParameteri(kind, wrap, gl.CLAMP_TO_EDGE);
    return made;
  }

  function renderbuffer(point: number, format: number, width: number, height: number, samples = 0) {
    const buffer = gl.createRenderbuffer();
    gl.bindRenderbuffer(gl.RENDERBUFFER, buffer);
    if (samples) gl.renderbufferStorageMultisample(gl.RENDERBUFFER, samples, format, width, height);
    else gl.renderbufferStorage(gl.RENDERBUFFER, format, width, height);
    gl.framebufferRenderbuffer(gl.FRAMEBUFFER, point, gl.RENDERBUFFER, buffer);
    return buffer;
  }

  function target(
    width = WIDTH,
    height = HEIGHT,
    { isSmooth = false, hasDepth = false, samples = 0, levels = 1 } = {},
  ) {
    const framebuffer = gl.createFramebuffer();
    gl.bindFramebuffer(gl.FRAMEBUFFER, framebuffer);
    const filter = isSmooth ? gl.LINEAR : gl.NEAREST;
    const map = samples ? null : texture(filter, levels > 1 ? gl.LINEAR_MIPMAP_LINEAR : filter);
    if (samples) renderbuffer(gl.COLOR_ATTACHMENT0, gl.RGBA8, width, height, samples);
    else {
      if (version === 2) gl.texStorage2D(gl.TEXTURE_2D, levels, gl.RGBA8, width, height);
      else gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA, width, height, 0, gl.RGBA, gl.UNSIGNED_BYTE, null);
      gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, map, 0);
    }
    const depth = hasDepth ? renderbuffer(gl.DEPTH_ATTACHMENT, gl.DEPTH_COMPONENT16, width, height, samples) : null;
    gl.bindTexture(gl.TEXTURE_2D, null);
    return { framebuffer, map, depth, width, height };
  }
  type Target = ReturnType<typeof target>;
  const screen: Target = { framebuffer: null!, map: null, depth: null, width: WIDTH, height: HEIGHT };

  function drawTo({ framebuffer, width, height }: Target) {
    gl.bindFramebuffer(gl.FRAMEBUFFER, framebuffer);
    gl.viewport(0, 0, width, height);
  }

  function clear(to: Target, red = 0, green = 0, blue = 0) {
    drawTo(to);
    gl.clearColor(red, green, blue, 1);
    gl.clear(gl.COLOR_BUFFER_BIT | gl.DEPTH_BUFFER_BIT);
  }

  /** With `isScene`, it draws more than a quad. */
  const draw = (isScene = false) => gl.drawArrays(gl.TRIANGLES, 0, isScene ? 12 : 3);

  function show(map: WebGLTexture | null, to = screen, sampler?: string) {
    drawTo(to);
    use(`gl_FragColor = texture2D(${sampler ?? 'map'}, uv);`, undefined, sampler && `sampler2D ${sampler}`);
    gl.bindTexture(gl.TEXTURE_2D, map);
    draw();
    gl.bindTexture(gl.TEXTURE_2D, null);
  }

  function read(x = 0, y = 0, width = WIDTH, height = HEIGHT) {
    const pixels = new Uint8Array(4 * width * height);
    gl.readPixels(x, y, width, height, gl.RGBA, gl.UNSIGNED_BYTE, pixels);
    return pixels;
  }

  function frame<Result>(work: () => Result, times = 1) {
    let result: Result;
    for (let count = 0; count < times; count++) {
      quality.beginFrame();
      result = work();
      quality.endFrame();
    }
    return result!;
  }

  return {
    quality,
    adapter,
    logged,
    canvas,
    gl,
    native,
    screen,
    setUp,
    link,
    use,
    texture,
    target,
    drawTo,
    clear,
    draw,
    show,
    read,
    frame,
    set: (name: string, value: unknown) => (quality.cvar(name as never) as { set(value: unknown): void }).set(value),
    /** The size that the browser has for what is being drawn to. */
    realSize: () => [...native.getParameter.call(gl, gl.VIEWPORT)].slice(2).join('×'),
    stop() {
      quality.dispose();
      adapter?.dispose();
      gl.getExtension('WEBGL_lose_context')?.loseContext();
      canvas.remove();
    },
  };
}

export type Rig = ReturnType<typeof createRig>;

/** Runs work on a rig, and fails it if it leaves a GL error. */
export async function withRig<Result>(options: RigOptions, work: (rig: Rig) => Result) {
  const rig = createRig(options);
  try {
    const result = await work(rig);
    const error = rig.gl.getError();
    if (error) throw new Error(`GL error ${error}`);
    return result;
  } finally {
    rig.stop();
  }
}

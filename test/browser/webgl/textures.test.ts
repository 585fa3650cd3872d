import { describe, expect, it } from 'vitest';
import { openModule } from '../../support/browser.ts';

const { run } = await openModule<typeof import('./textures.page.ts')>('test/browser/webgl/textures.page.ts');
const [BLACK, GREY, RED, GREEN] = ['0,0,0', '0.5,0.5,0.5', '1,0,0', '0,1,0'];

describe.each([1, 2] as const)('in WebGL %i under r.MaxTextureSize 16', (version) => {
  const options = { version, settings: { 'r.MaxTextureSize': 16 } };

  it('a mipmapped picture loses its largest levels, and gets them back', async () => {
    const seen = await run(
      ({ withRig, upload, stripes, firstTexel, realWidthOf }, given) =>
        withRig(given, (rig) => {
          const picture = stripes(64);
          const texture = upload(rig, picture);
          return [16, 32, 0].map(
            (limit) => (
              rig.set('r.MaxTextureSize', limit),
              `${firstTexel(rig, texture)} ${realWidthOf(rig, texture)}/${picture.width}`
            ),
          );
        }),
      options,
    );
    expect(seen).toEqual([`${GREY} 16/64`, `${GREY} 32/64`, `${BLACK} 64/64`]);
  });

  it('a picture that is uploaded again, and keeps its old mipmaps, can still be sampled', async () => {
    const seen = await run(
      ({ withRig, upload, stripes, firstTexel }, given) =>
        withRig(given, (rig) => {
          const { gl } = rig;
          const texture = upload(rig, stripes(64));
          firstTexel(rig, texture);
          const white = new ImageData(new Uint8ClampedArray(4 * 64 * 64).fill(255), 64);
          gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA, gl.RGBA, gl.UNSIGNED_BYTE, white);
          return rig.frame(() => (rig.draw(), rig.read(0, 0, 1, 1)[0]));
        }),
      options,
    );
    expect(seen).toBe(255);
  });

  it('an atlas, pixel art, a font and what the game writes into keep every texel', async () => {
    const seen = await run(
      ({ withRig, upload, stripes, firstTexel }, given) =>
        withRig(given, (rig) => {
          const { gl } = rig;
          const picture = stripes(64);
          const [atlas, art, font, written] = [{ hasMipmaps: false }, { isSmooth: false }, {}, {}].map((how) =>
            upload(rig, picture, how),
          );
          const before = firstTexel(rig, written);
          gl.texSubImage2D(gl.TEXTURE_2D, 0, 63, 63, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(4));
          return [
            before,
            ...[atlas, art, written].map((one) => firstTexel(rig, one)),
            firstTexel(rig, font, 'fontMap'),
            picture.width,
          ];
        }),
      options,
    );
    expect(seen).toEqual([GREY, BLACK, BLACK, BLACK, BLACK, 64]);
  });

  it.each([false, true])(
    'what came from reused memory needs a restart, unless in development (%s)',
    async (development) => {
      const seen = await run(
        ({ withRig, stripes, firstTexel }, given) =>
          withRig(given, (rig) => {
            const { gl } = rig;
            const heap = new Uint8Array(2 ** 16);
            heap.set(stripes(64).data, 1024);
            const texture = rig.texture(gl.LINEAR, gl.LINEAR_MIPMAP_LINEAR);
            gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA, 64, 64, 0, gl.RGBA, gl.UNSIGNED_BYTE, heap.subarray(1024));
            gl.generateMipmap(gl.TEXTURE_2D);
            heap.fill(255);
            return [
              firstTexel(rig, texture),
              (rig.set('r.MaxTextureSize', 0), firstTexel(rig, texture)),
              ...rig.logged,
            ];
          }),
        { ...options, development },
      );
      expect(seen).toEqual(
        development
          ? [GREY, BLACK]
          : [GREY, GREY, '[cvarcade] The detail of 1 texture comes back only after a restart.'],
      );
    },
  );

  it('a compressed texture from reused memory starts at a smaller level', async () => {
    const seen = await run(
      ({ withRig, blocks, firstTexel, realWidthOf }, given) =>
        withRig(given, (rig) => {
          const { gl } = rig;
          const format = gl.getExtension('WEBGL_compressed_texture_s3tc').COMPRESSED_RGB_S3TC_DXT1_EXT;
          const texture = rig.texture(gl.LINEAR, gl.LINEAR_MIPMAP_LINEAR);
          const heap = new Uint8Array(4096);
          if (given.version === 2) gl.texStorage2D(gl.TEXTURE_2D, 7, format, 64, 64);
          for (let level = 0, size = 64; size; level++, size >>= 1) {
            const data = blocks(size, size === 16 ? 0x07e0 : 0xf800);
            heap.set(data, 8);
            if (given.version === 2)
              gl.compressedTexSubImage2D(gl.TEXTURE_2D, level, 0, 0, size, size, format, heap, 8, data.length);
            else
              gl.compressedTexImage2D(gl.TEXTURE_2D, level, format, size, size, 0, heap.subarray(8, 8 + data.length));
          }
          return [16, 2].map(
            (limit) => (rig.set('r.MaxTextureSize', limit), `${firstTexel(rig, texture)} ${realWidthOf(rig, texture)}`),
          );
        }),
      options,
    );
    expect(seen).toEqual([`${GREEN} 16`, `${RED} 4`]);
  });

  it('a picture without mipmaps shrinks only as far as its engine can spare', async () => {
    const widths = await run(
      ({ withRig, upload, stripes, firstTexel, realWidthOf, findContext }, given) =>
        withRig(given, (rig) => {
          const picture = stripes(64);
          const texture = upload(rig, picture, { hasMipmaps: false });
          return [1, 5, 0].map((spare) => {
            findContext(rig.canvas).textures.setSpare(texture, spare);
            firstTexel(rig, texture);
            return realWidthOf(rig, texture) / picture.width;
          });
        }),
      options,
    );
    expect(widths).toEqual([1 / 2, 1 / 4, 1]);
  });

  it('r.MaxAnisotropy caps old and new textures, and gives back what the game asked for', async () => {
    const seen = await run(
      ({ withRig }, given) =>
        withRig(given, (rig) => {
          const { gl } = rig;
          const name = gl.getExtension('EXT_texture_filter_anisotropic').TEXTURE_MAX_ANISOTROPY_EXT;
          return [2, 0, 16].map((limit, index) => {
            rig.set('r.MaxAnisotropy', limit);
            rig.frame(() => {});
            if (!index) {
              rig.texture();
              gl.texParameterf(gl.TEXTURE_2D, name, 8);
            }
            return gl.getTexParameter(gl.TEXTURE_2D, name);
          });
        }),
      options,
    );
    expect(seen).toEqual([2, 1, 8]);
  });
});

it('a cube map loses its largest levels, unless the game gave it each and picks among them', async () => {
  const widths = await run(({ withRig, stripes, realWidthOf }) =>
    withRig({ settings: { 'r.MaxTextureSize': 16 } }, (rig) => {
      const { gl } = rig;
      return [false, true].map((isPrefiltered) => {
        const cube = rig.texture(gl.LINEAR, gl.LINEAR_MIPMAP_LINEAR, gl.TEXTURE_CUBE_MAP);
        for (let level = 0; level < (isPrefiltered ? 7 : 1); level++) {
          for (let face = 0; face < 6; face++) {
            gl.texImage2D(
              gl.TEXTURE_CUBE_MAP_POSITIVE_X + face,
              level,
              gl.RGBA,
              gl.RGBA,
              gl.UNSIGNED_BYTE,
              stripes(64 >> level),
            );
          }
        }
        if (!isPrefiltered) gl.generateMipmap(gl.TEXTURE_CUBE_MAP);
        rig.use('gl_FragColor = textureLod(map, vec3(1, 0, 0), 0.);', undefined, 'samplerCube map');
        return [rig.frame(() => (rig.draw(), rig.read(0, 0, 1, 1)[3]), 2), realWidthOf(rig, cube)];
      });
    }),
  );
  expect(widths).toEqual([
    [255, 16],
    [255, 64],
  ]);
});

it('over r.Streaming.PoolSize the largest lose a level first, down to a floor', async () => {
  const widths = await run(({ withRig, upload, firstTexel, realWidthOf }) =>
    withRig({}, (rig) => {
      // 5.3, 5.3, 1.3 and 0.3 MiB.
      const pictures = [1024, 1024, 512, 256].map((size) => new ImageData(size, size));
      const textures = pictures.map((picture) => upload(rig, picture));
      return [13, 9, 4, 1, 0].map((pool) => {
        rig.set('r.Streaming.PoolSize', pool);
        for (const texture of textures) firstTexel(rig, texture);
        return textures.map((texture, index) => pictures[index].width / realWidthOf(rig, texture)).join();
      });
    }),
  );
  expect(widths).toEqual(['1,1,1,1', '2,1,1,1', '4,2,1,1', '4,4,2,1', '1,1,1,1']);
});

describe('under r.MaxTextureSize 16', () => {
  const options = { settings: { 'r.MaxTextureSize': 16 } };

  it.each(['uploads', 'draws'])('levels that a game %s over generated ones stay its own', async (how) => {
    const colour = await run(
      ({ withRig }, given, isDrawn) =>
        withRig(given, (rig) => {
          const { gl } = rig;
          const cube = rig.texture(gl.LINEAR, gl.LINEAR_MIPMAP_LINEAR, gl.TEXTURE_CUBE_MAP);
          const face = gl.TEXTURE_CUBE_MAP_POSITIVE_X;
          const fill = (side, level, picture) =>
            gl.texImage2D(side, level, gl.RGBA, gl.RGBA, gl.UNSIGNED_BYTE, picture);
          for (let side = face; side < face + 6; side++)
            gl.texImage2D(side, 0, gl.RGBA, 64, 64, 0, gl.RGBA, gl.UNSIGNED_BYTE, null);
          gl.generateMipmap(gl.TEXTURE_CUBE_MAP);
          if (isDrawn) {
            const framebuffer = gl.createFramebuffer();
            gl.bindFramebuffer(gl.FRAMEBUFFER, framebuffer);
            gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, face, cube, 3);
            rig.clear({ framebuffer, width: 8, height: 8 }, 1, 1, 1);
          } else {
            fill(face, 0, new ImageData(64, 64));
            fill(face, 3, new ImageData(new Uint8ClampedArray(256).fill(255), 8));
          }
          rig.drawTo(rig.screen);
          rig.use('gl_FragColor = textureLod(map, vec3(1, 0, 0), 3.);', undefined, 'samplerCube map');
          rig.frame(rig.draw, 40);
          return rig.read(0, 0, 1, 1)[0];
        }),
      options,
      how === 'draws',
    );
    expect(colour).toBe(255);
  });

  it('a mipmapped target that was attached before the scaler came keeps its size', async () => {
    const width = await run(
      ({ withRig, attachWebGL, realWidthOf }, given) =>
        withRig({ ...given, isScaled: false }, (rig) => {
          const { gl } = rig;
          const map = rig.texture(gl.LINEAR, gl.LINEAR_MIPMAP_LINEAR);
          const mirror = { framebuffer: gl.createFramebuffer(), width: 64, height: 64 };
          rig.drawTo(mirror);
          gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, map, 0);
          const adapter = attachWebGL(rig.quality);
          rig.clear(rig.screen);
          gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA, 64, 64, 0, gl.RGBA, gl.UNSIGNED_BYTE, null);
          rig.frame(() => {
            rig.clear(mirror);
            gl.bindTexture(gl.TEXTURE_2D, map);
            gl.generateMipmap(gl.TEXTURE_2D);
            rig.show(map);
          }, 3);
          return [realWidthOf(rig, map), adapter.dispose()][0];
        }),
      options,
    );
    expect(width).toBe(64);
  });

  it('pixel art keeps every texel where a sampler object gives it its filter', async () => {
    const seen = await run(
      ({ withRig, upload, stripes, firstTexel }, given) =>
        withRig(given, (rig) => {
          const { gl } = rig;
          const picture = stripes(64);
          const [smooth, art] = [upload(rig, picture), upload(rig, picture)];
          rig.frame(() => rig.clear(rig.screen), 40);
          const sampler = gl.createSampler();
          gl.bindSampler(0, sampler);
          const before = firstTexel(rig, smooth);
          gl.samplerParameteri(sampler, gl.TEXTURE_MAG_FILTER, gl.NEAREST);
          return [before, firstTexel(rig, art), picture.width];
        }),
      options,
    );
    expect(seen).toEqual([GREY, BLACK, 64]);
  });

  it('a texture that a vertex shader reads keeps every texel, wherever it stands in a declaration', async () => {
    const width = await run(
      ({ withRig, upload, stripes, realWidthOf }, given) =>
        withRig(given, (rig) => {
          const heights = upload(rig, stripes(64));
          rig.use(
            'gl_FragColor = vec4(1);',
            `attribute vec2 at; varying vec2 uv; uniform sampler2D other, map;
void main() { gl_Position = vec4(at, texture2D(map, at).x, 1); }`,
          );
          rig.frame(rig.draw, 2);
          return realWidthOf(rig, heights);
        }),
      options,
    );
    expect(width).toBe(64);
  });

  it('a picture shrinks though both stages declare it, and the shader counts the texels of another', async () => {
    const widths = await run(
      ({ withRig, upload, stripes, realWidthOf }, given) =>
        withRig(given, (rig) => {
          const { gl } = rig;
          const start = '#version 300 es\nprecision highp float;\nuniform sampler2D map;\nuniform sampler2D table;\n';
          const program = rig.link(
            `${start}in vec2 at; void main() { gl_Position = vec4(at, 0, 1); }`,
            `${start}out vec4 c; vec4 entry(sampler2D from) { return texelFetch(from, ivec2(0), 0); }
void main() { c = texture(map, vec2(0)) + entry(table); }`,
          );
          gl.useProgram(program);
          gl.uniform1i(gl.getUniformLocation(program, 'table'), 1);
          const textures = [0, 1].map((unit) => (gl.activeTexture(gl.TEXTURE0 + unit), upload(rig, stripes(64))));
          rig.frame(rig.draw, 2);
          return textures.map((texture) => realWidthOf(rig, texture));
        }),
      options,
    );
    expect(widths).toEqual([16, 64]);
  });

  it('a picture that a shader could take for a smaller one gets its texels back', async () => {
    const seen = await run(
      ({ withRig, upload, stripes }, given) =>
        withRig(given, (rig) => {
          const { gl } = rig;
          const pictures = [stripes(16), stripes(64)];
          pictures.forEach((picture, index) => (gl.activeTexture(gl.TEXTURE1 - index), upload(rig, picture)));
          rig.use('gl_FragColor = textureLod(map, vec2(0), 0.) + textureLod(other, vec2(0), 0.);');
          rig.frame(rig.draw, 3);
          return [rig.read(0, 0, 1, 1)[0], pictures.length];
        }),
      options,
    );
    expect(seen).toEqual([0, 2]);
  });
});

it("counts old phones' PVRTC and ETC1 by their blocks", async () => {
  const bits = await run(({ webGlTexelBytes }) =>
    [0x8c00, 0x8c01, 0x8c02, 0x8c03, 0x8d64].map((format) => 8 * webGlTexelBytes(format)),
  );
  expect(bits).toEqual([4, 2, 4, 2, 4]);
});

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

import { observe, observeResults, prototypeOf } from './hook.ts';
import type { Ledger } from './ledger.ts';
import { originOf } from './origins.ts';
import { tally } from './tally.ts';
import { bytesOfData, shapeOf, texelsOf, webGpuTexelBytes } from './texel-sizes.ts';

function textureBytes(texture: GPUTexture): number {
  const { mipLevelCount, width, height, depthOrArrayLayers: depth } = texture;
  const texels =
    texture.dimension === '3d'
      ? texelsOf(mipLevelCount, width, height, depth)
      : texelsOf(mipLevelCount, width, height) * depth;
  return texels * texture.sampleCount * webGpuTexelBytes(texture.format);
}

function uploadTexels({ texture }: { texture: GPUTexture }, size: number[] | GPUExtent3DDict): void {
  const [width, height = 1, depth = 1] = Array.isArray(size)
    ? size
    : [size.width, size.height, size.depthOrArrayLayers];
  tally.uploadedBytes += width! * height * depth * webGpuTexelBytes(texture.format) || 0;
}

const COPY_DESTINATION = 0x02;
const RENDER_ATTACHMENT = 0x10;

/** Keeps the ledger for WebGPU's textures and buffers, and counts what the queue uploads. */
export function accountWebGpu(ledger: Ledger): void {
  observeResults(prototypeOf('GPUDevice'), {
    createTexture(this: GPUDevice, texture: GPUTexture) {
      // An image can only be copied to a texture that could be rendered to, so that use alone says nothing.
      const isTarget = (texture.usage & (RENDER_ATTACHMENT | COPY_DESTINATION)) === RENDER_ATTACHMENT;
      ledger.record(this, texture, isTarget ? 'renderTargets' : 'textures', 0, textureBytes(texture));
      const { width, height, depthOrArrayLayers, format, sampleCount } = texture;
      ledger.describe(texture, shapeOf(format, [width, height, depthOrArrayLayers], sampleCount));
    },
    createBuffer(this: GPUDevice, buffer: GPUBuffer) {
      ledger.record(this, buffer, 'buffers', 0, buffer.size);
    },
  });
  observe(prototypeOf('GPUDevice'), {
    destroy(this: GPUDevice) {
      ledger.releaseAll(this);
    },
  });
  for (const resource of ['GPUTexture', 'GPUBuffer']) {
    observe(prototypeOf(resource), {
      destroy(this: object) {
        ledger.release(this);
      },
    });
  }
  observe(prototypeOf('GPUQueue'), {
    writeBuffer(_buffer: 0, _at: 0, data: unknown, from?: number, length?: number) {
      tally.uploadedBytes += bytesOfData(data, from, length);
    },
    writeTexture: (to: { texture: GPUTexture }, _data: 0, _layout: 0, size: number[]) => uploadTexels(to, size),
    copyExternalImageToTexture(from: { source: object }, to: { texture: GPUTexture }, size: number[]) {
      uploadTexels(to, size);
      ledger.describe(to.texture, originOf(from.source));
    },
  });
}

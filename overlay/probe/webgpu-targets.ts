// Follows what each WebGPU render pass draws to.
import { observe, observeResults, prototypeOf } from './hook.ts';
import type { Passes } from './passes.ts';

export function followWebGpuTargets(passes: Passes): void {
  const views = new WeakMap<object, { texture: GPUTexture; level: number }>();
  const canvases = new WeakMap<GPUTexture, object>();
  const viewOf = (view: object | undefined) => view && (views.get(view) ?? { texture: view as GPUTexture, level: 0 });

  observeResults(prototypeOf('GPUCanvasContext'), {
    getCurrentTexture(this: GPUCanvasContext, texture: GPUTexture) {
      canvases.set(texture, this.canvas);
    },
  });
  observeResults(prototypeOf('GPUTexture'), {
    createView(this: GPUTexture, view: GPUTextureView, descriptor?: GPUTextureViewDescriptor) {
      views.set(view, { texture: this, level: descriptor?.baseMipLevel ?? 0 });
    },
  });
  observe(prototypeOf('GPUCommandEncoder'), {
    beginRenderPass({ colorAttachments: [colour], depthStencilAttachment: depth }: GPURenderPassDescriptor) {
      const { texture, level } = viewOf(colour?.resolveTarget ?? colour?.view ?? depth?.view)!;
      const canvas = canvases.get(texture);
      const kind = canvas ? 'canvas' : colour ? 'colour' : 'depth';
      passes.aim(canvas ?? texture, kind, texture.width >> level, texture.height >> level);
    },
  });
}

// One WebGPU triangle, three times a frame.
import { createScalability } from 'cvarcade';

createScalability({ id: 'webgpu', logger: false });

const device = await (await navigator.gpu.requestAdapter())!.requestDevice();
const context = document.body.appendChild(document.createElement('canvas')).getContext('webgpu')!;
const format = navigator.gpu.getPreferredCanvasFormat();
context.configure({ device, format });
const module = device.createShaderModule({
  code: `@vertex fn place(@builtin(vertex_index) i: u32) -> @builtin(position) vec4f { return vec4f(f32(i % 2), f32(i / 2), 0, 1); }
    @fragment fn paint() -> @location(0) vec4f { return vec4f(1); }`,
});
const pipeline = device.createRenderPipeline({
  layout: 'auto',
  vertex: { module },
  fragment: { module, targets: [{ format }] },
});
const sky = device.createTexture({ label: 'Sky', size: [512, 512], format: 'rgba8unorm', usage: 4 });

requestAnimationFrame(function frame() {
  requestAnimationFrame(frame);
  const encoder = device.createCommandEncoder();
  const view = context.getCurrentTexture().createView();
  const pass = encoder.beginRenderPass({ colorAttachments: [{ view, loadOp: 'clear', storeOp: 'store' }] });
  pass.setPipeline(pipeline);
  for (let left = 3; left--;) pass.draw(3);
  pass.end();
  device.queue.submit([encoder.finish()]);
});

Object.assign(globalThis, { sky });

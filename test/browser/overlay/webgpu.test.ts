import { expect, it } from 'vitest';
import { enter, hudOf, openConsole, openKit } from './kit.ts';

const { open } = await openKit({}, { renderer: 'webgpu' });

const SCENE = `(async () => {
  device = await (await navigator.gpu.requestAdapter()).requestDevice();
  const context = canvas.getContext('webgpu'), format = navigator.gpu.getPreferredCanvasFormat();
  context.configure({ device, format });
  const module = device.createShaderModule({ code:
    '@vertex fn v() -> @builtin(position) vec4f { return vec4f(); } @fragment fn f() -> @location(0) vec4f { return vec4f(); }' });
  const descriptor = { layout: 'auto', vertex: { module }, fragment: { module, targets: [{ format }] } };
  list = device.createRenderPipeline(descriptor);
  strip = await device.createRenderPipelineAsync({ ...descriptor, primitive: { topology: 'triangle-strip' } });
  indirect = device.createBuffer({ size: 16, usage: GPUBufferUsage.INDIRECT });
  const recorder = device.createRenderBundleEncoder({ colorFormats: [format] });
  recorder.setPipeline(list), recorder.draw(3), recorder.draw(6);
  bundle = recorder.finish();
  render = (draw) => {
    const encoder = device.createCommandEncoder();
    const view = context.getCurrentTexture().createView();
    const pass = encoder.beginRenderPass({ colorAttachments: [{ view, loadOp: 'clear', storeOp: 'store' }] });
    draw(pass), pass.end(), device.queue.submit([encoder.finish()]);
  };
})()`;

it('counts WebGPU draws, bundles when they are executed, and memory; indirect triangles are not visible', async () => {
  const page = await open('/?still');
  await page.evaluate(SCENE);
  const counted = await page.evaluate(`sampleOf(() => render((pass) => {
    pass.setPipeline(list), pass.draw(6, 10);
    pass.setPipeline(strip), pass.draw(6);
    pass.executeBundles([bundle, bundle].values());
  }))`);
  expect(counted).toMatchObject({ draws: 6, triangles: 20 + 4 + 6, moreTriangles: false });

  const create =
    "device.createTexture({ size: [4, 4], format: 'rgba16float', usage: GPUTextureUsage.RENDER_ATTACHMENT })";
  expect(await page.evaluate(`target = ${create}; probe.memory()`)).toMatchObject({ renderTargets: 128, buffers: 16 });
  expect(await page.evaluate('target.destroy(); probe.memory()')).toMatchObject({ renderTargets: 0 });

  await page.evaluate(`requestAnimationFrame(function frame() {
    requestAnimationFrame(frame);
    render((pass) => (pass.setPipeline(list), pass.drawIndirect(indirect, 0)));
  })`);
  await openConsole(page);
  await enter(page, 'stat rhi');
  await expect.poll(() => hudOf(page)).toContain('Draw calls 1\nTriangles not visible\n');
});

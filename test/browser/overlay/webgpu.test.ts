import { expect, it } from 'vitest';
import { enter, hudOf, openConsole, openKit } from './kit.ts';

const { open } = await openKit({}, { renderer: 'webgpu' });

// The globals of game.page.ts and inject.page.ts.
declare const canvas, probe, sampleOf;

/** Runs in the page. */
async function createScene() {
  const device = await (await navigator.gpu.requestAdapter()).requestDevice();
  const context = canvas.getContext('webgpu'),
    format = navigator.gpu.getPreferredCanvasFormat();
  context.configure({ device, format });
  const module = device.createShaderModule({
    code: '@vertex fn v() -> @builtin(position) vec4f { return vec4f(); } @fragment fn f() -> @location(0) vec4f { return vec4f(); }',
  });
  const descriptor = { layout: 'auto', vertex: { module }, fragment: { module, targets: [{ format }] } };
  const list = device.createRenderPipeline(descriptor);
  const strip = await device.createRenderPipelineAsync({ ...descriptor, primitive: { topology: 'triangle-strip' } });
  const indirect = device.createBuffer({ size: 16, usage: GPUBufferUsage.INDIRECT });
  const recorder = device.createRenderBundleEncoder({ colorFormats: [format] });
  recorder.setPipeline(list);
  recorder.draw(3);
  recorder.draw(6);
  const bundle = recorder.finish();
  const render = (draw) => {
    const encoder = device.createCommandEncoder();
    const view = context.getCurrentTexture().createView();
    const pass = encoder.beginRenderPass({ colorAttachments: [{ view, loadOp: 'clear', storeOp: 'store' }] });
    draw(pass);
    pass.end();
    device.queue.submit([encoder.finish()]);
  };
  return { device, list, strip, indirect, bundle, render };
}

it('counts WebGPU draws, bundles when they are executed, and memory; indirect triangles are not visible', async () => {
  const page = await open('/?still');
  const scene = await page.evaluateHandle(createScene);
  const counted = await scene.evaluate(({ render, list, strip, bundle }) =>
    sampleOf(() =>
      render((pass) => {
        pass.setPipeline(list);
        pass.draw(6, 10);
        pass.setPipeline(strip);
        pass.draw(6);
        pass.executeBundles([bundle, bundle].values());
      }),
    ),
  );
  expect(counted).toMatchObject({ draws: 6, triangles: 20 + 4 + 6, moreTriangles: false });

  const memories = await scene.evaluate(({ device }) => {
    const target = device.createTexture({
      size: [4, 4],
      format: 'rgba16float',
      usage: GPUTextureUsage.RENDER_ATTACHMENT,
    });
    const withTarget = { ...probe.memory() };
    target.destroy();
    return [withTarget, probe.memory()];
  });
  expect(memories).toMatchObject([{ renderTargets: 128, buffers: 16 }, { renderTargets: 0 }]);

  await scene.evaluate(({ render, list, indirect }) =>
    requestAnimationFrame(function frame() {
      requestAnimationFrame(frame);
      render((pass) => (pass.setPipeline(list), pass.drawIndirect(indirect, 0)));
    }),
  );
  await openConsole(page);
  await enter(page, 'stat rhi');
  await expect.poll(() => hudOf(page)).toContain('Draw calls 1\nTriangles not visible\n');
});

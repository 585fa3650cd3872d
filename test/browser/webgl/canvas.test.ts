import { expect, it } from 'vitest';
import { host, newPage } from '../../support/browser.ts';
import { bundle } from '../../support/site.ts';
import { openRig } from './open-rig.ts';

const { run } = await openRig();
const options = { settings: { 'r.ScreenPercentage': 50 } };

it('the game reads its own sizes, however it has set them, and the page keeps its layout', async () => {
  const seen = await run(
    ({ withRig, realSizeOf }, given) =>
      withRig(given, (rig) => {
        const { canvas, gl } = rig;
        return [
          () => {},
          () => (canvas.width = 200),
          () => (canvas.width = 200),
          () => canvas.setAttribute('height', '100'),
          () => (canvas.style.cssText = ''),
          () => rig.adapter.dispose(),
        ].map((step) => {
          step();
          rig.frame(() => gl.clear(gl.COLOR_BUFFER_BIT));
          const { width, height } = realSizeOf(canvas);
          return `${canvas.width} ${gl.drawingBufferHeight} ${canvas.clientWidth}×${canvas.clientHeight} ${width}×${height}`;
        });
      }),
    options,
  );
  expect(seen).toEqual([
    '96 64 96×64 48×32',
    '200 64 200×64 100×32',
    '200 64 200×64 100×32',
    '200 100 200×100 100×50',
    '200 100 200×100 100×50',
    '200 100 200×100 200×100',
  ]);
});

it('whatever takes the canvas as a picture gets all of it, at its own size', async () => {
  const seen = await run(
    ({ withRig }, given) =>
      withRig({ ...given, attributes: { preserveDrawingBuffer: true } }, async (rig) => {
        const { canvas } = rig;
        rig.use('gl_FragColor = vec4(step(.5, uv.x), 0, 0, 1);');
        rig.draw();
        function redOf(paint) {
          const pen = new OffscreenCanvas(96, 64).getContext('2d', { willReadFrequently: true });
          paint(pen);
          return [40, 56, 95].map((x) => pen.getImageData(x, 63, 1, 1).data[0]).join();
        }
        const image = Object.assign(new Image(), { src: canvas.toDataURL() });
        const blob = await new Promise((done) => canvas.toBlob(done));
        const pictures = [
          canvas,
          await createImageBitmap(canvas),
          await createImageBitmap(blob),
          (await image.decode(), image),
        ];
        return [
          ...pictures.map((picture) => redOf((pen) => pen.drawImage(picture, 0, 0))),
          redOf((pen) => pen.drawImage(canvas, 0, 0, 96, 64)),
          redOf((pen) => pen.drawImage(canvas, 24, 0, 48, 64, 0, 0, 96, 64)),
          redOf((pen) => ((pen.fillStyle = pen.createPattern(canvas, 'no-repeat')), pen.fillRect(0, 0, 96, 64))),
        ];
      }),
    options,
  );
  expect(seen).toEqual(Array(7).fill('0,255,255'));
});

it.each(['canvas', 'target'])('a game that draws its %s at sceneSize() is not scaled again', async (what) => {
  const sizes = await run(
    ({ withRig, realSizeOf }, given, isCanvas) =>
      withRig(given, (rig) => {
        const { width, height } = rig.quality.sceneSize(rig.canvas);
        const target = rig.target(width, height);
        if (isCanvas) Object.assign(rig.canvas, { width, height });
        rig.frame(() => (rig.clear(target), rig.show(target.map)), 3);
        return [width, realSizeOf(rig.canvas).width];
      }),
    options,
    what === 'canvas',
  );
  expect(sizes).toEqual([48, what === 'canvas' ? 48 : 96]);
});

it('leaves alone a canvas that is shown as pixel art, and one that is not on the page', async () => {
  const widths = await run(async ({ withRig }, given) => {
    const sizeAfter = (change) => withRig(given, (rig) => (change(rig.canvas), rig.clear(rig.screen), rig.realSize()));
    const offPage = () => {
      const gl = document.createElement('canvas').getContext('webgl2');
      gl.clear(gl.COLOR_BUFFER_BIT);
      return WebGL2RenderingContext.prototype.getParameter.call(gl, gl.VIEWPORT)[2];
    };
    return [await sizeAfter((canvas) => (canvas.style.imageRendering = 'pixelated')), await withRig(given, offPage)];
  }, options);
  expect(widths).toEqual(['96×64', 300]);
});

it('finds a context that was made before it was attached', async () => {
  const size = await run(
    ({ withRig, attachWebGL }, given) =>
      withRig({ ...given, isScaled: false }, (rig) => {
        const adapter = attachWebGL(rig.quality);
        rig.frame(() => rig.clear(rig.screen), 2);
        adapter.dispose();
        return rig.realSize();
      }),
    options,
  );
  expect(size).toBe('48×32');
});

it('scales a canvas in a worker', async () => {
  const site = await host({ '/': '', '/worker.js': await bundle('test/browser/webgl/worker.page.ts') });
  const page = await newPage();
  await page.goto(site.url);
  const seen = await page.evaluate(
    () => new Promise((done) => (new Worker('/worker.js', { type: 'module' }).onmessage = ({ data }) => done(data))),
  );
  expect(seen).toEqual({ own: 96, real: 48, bitmap: 96 });
});

it.each([
  ["a composer's last pass", true, '96×64'],
  ['paint', false, '48×32'],
])('a canvas that is never cleared and keeps its picture, under %s', async (_, isComposed, expected) => {
  const size = await run(
    ({ withRig }, given, hasComposer) =>
      withRig({ ...given, attributes: { preserveDrawingBuffer: true } }, (rig) => {
        const target = rig.target();
        const draw = () => (rig.clear(target), rig.show(hasComposer ? target.map : null), rig.realSize());
        rig.frame(draw, 2);
        rig.set('r.ScreenPercentage', 100);
        return rig.frame(draw);
      }),
    options,
    isComposed,
  );
  expect(size).toBe(expected);
});

import { createScalability } from 'cvarcade';
import { attachWebGL } from 'cvarcade/webgl';
import { realSizeOf } from '../engines/picture.ts';

attachWebGL(createScalability({ id: 'worker', store: false, logger: false, settings: { 'r.ScreenPercentage': 50 } }));
const canvas = new OffscreenCanvas(96, 64);
const gl = canvas.getContext('webgl2')!;
gl.clear(gl.COLOR_BUFFER_BIT);
postMessage({ own: canvas.width, real: realSizeOf(canvas).width, bitmap: canvas.transferToImageBitmap().width });

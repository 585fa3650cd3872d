import { reportFrames } from 'cvarcade/overlay';
import { createGl } from './webgl.ts';

onmessage = ({ data: { canvas, port } }) => {
  if (port) reportFrames(port);
  const gl = createGl(canvas);
  requestAnimationFrame(function frame() {
    requestAnimationFrame(frame);
    for (let draw = 0; draw < 5; draw++) gl.drawArrays(4, 0, 3);
  });
  postMessage('started');
};

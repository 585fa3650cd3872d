// A PlayCanvas game that has never heard of cvarcade: a textured box, left of centre, that counts its taps.
import * as pc from 'playcanvas';

export const canvas = document.body.appendChild(document.createElement('canvas'));
const app = new pc.Application(canvas, { graphicsDeviceOptions: { preserveDrawingBuffer: true } });
app.graphicsDevice.maxPixelRatio = devicePixelRatio;
app.setCanvasFillMode(pc.FILLMODE_FILL_WINDOW);
app.setCanvasResolution(pc.RESOLUTION_AUTO);

const image = Object.assign(document.createElement('canvas'), { width: 2048, height: 2048 });
const pen = image.getContext('2d')!;
for (const [row, colour] of ['red', 'lime', 'blue', 'white'].entries()) {
  pen.fillStyle = colour;
  pen.fillRect(0, 512 * row, 2048, 512);
}
const texture = new pc.Texture(app.graphicsDevice, { width: 2048, height: 2048 });
texture.setSource(image);
const material = Object.assign(new pc.StandardMaterial(), { emissiveMap: texture, emissive: pc.Color.WHITE });

function add(type: 'camera' | 'render', data: object, x: number, z: number) {
  const entity = new pc.Entity();
  entity.addComponent(type, data);
  entity.setPosition(x, 0, z);
  app.root.addChild(entity);
  return entity;
}
const camera = add('camera', {}, 0, 3).camera!;
add('render', { type: 'box', material }, -0.6, 0);

export const game = { frames: 0, hits: [] as boolean[] };
const picker = new pc.Picker(app, canvas.width, canvas.height);
canvas.onclick = ({ offsetX, offsetY }) => {
  picker.prepare(camera, app.scene);
  game.hits.push(picker.getSelection(offsetX * devicePixelRatio, offsetY * devicePixelRatio).length > 0);
};
app.on('frameend', () => game.frames++);
app.start();

export const { gl } = app.graphicsDevice as pc.WebglGraphicsDevice;
export const glTexture = () => texture.impl._glTexture as WebGLTexture;
export { findContext } from '../../../core/webgl/index.ts';
export { pictureOf } from '../engines/picture.ts';

import { Engine } from '@babylonjs/core/Engines/engine.js';
import { FreeCamera } from '@babylonjs/core/Cameras/freeCamera.js';
import { StandardMaterial } from '@babylonjs/core/Materials/standardMaterial.js';
import { Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import { CreateBox } from '@babylonjs/core/Meshes/Builders/boxBuilder.js';
import { Scene } from '@babylonjs/core/scene.js';
import { createScalability } from 'cvarcade';
import { attachBabylon } from 'cvarcade/babylon';
import { installProbe, nextBreakdown } from '../../../overlay/probe/index.ts';

const probe = installProbe();
const engine = new Engine(document.body.appendChild(document.createElement('canvas')));
attachBabylon(createScalability({ id: 'babylon', settings: { 'r.QualityTier': 'epic' }, logger: false }), engine);
const scene = new Scene(engine);
// A box's bounding sphere is then a tenth of the canvas's 150 pixels across.
new FreeCamera('camera', new Vector3(0, 0, -10 * Math.sqrt(3)), scene).fov = 2 * Math.atan(0.5);
const box = CreateBox('Crate', {}, scene);
box.material = new StandardMaterial('wood', scene);
for (const x of [-2, 2]) box.clone('Crate').position.x = x;
await scene.whenReadyAsync();
engine.runRenderLoop(() => scene.render());

export const breakDown = () => nextBreakdown(probe);

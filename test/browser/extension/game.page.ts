// A light game. `?id=`, `?many=` (more cvars), `?busy` (sets a cvar every frame), `?hidden` and `?protocol=` vary it.
import { createScalability, cvar } from 'cvarcade';
import { publishGame } from '../../../core/kernel/runtime/registry.ts';
import { createGl } from '../overlay/webgl.ts';

const query = new URLSearchParams(location.search);
const id = query.get('id') ?? 'light';

const LEVELS = `[EffectsQuality@0]
r.DetailMode=0
r.Draws=1
[EffectsQuality@1]
r.DetailMode=1
r.Draws=2
[EffectsQuality@2]
r.DetailMode=2
r.Draws=3
[ShadowQuality@0]
r.Shadow.Size=256
r.Shadow.Blobs=1
[ShadowQuality@1]
r.Shadow.Size=1024
`;

const PROFILES = `[DeviceProfileMatchingRules]
+MatchProfile=(Profile="Mobile_Low",Match=((SourceType=SRC_GpuFamily,CompareType=CMP_Regex,MatchString="^PowerVR")))
+MatchProfile=(Profile="Studio",Match=((SourceType=SRC_GpuFamily,CompareType=CMP_Regex,MatchString="GTX")))
[Studio DeviceProfile]
BaseProfileName=Desktop_High
+CVars=sg.ShadowQuality=1
[Web+Boss DeviceProfile]
+CVars=r.Gamma=1.8
[Web_4K DeviceProfile]
+CVars=r.Filter=nearest
[Web_Battery DeviceProfile]
+CVars=t.MaxFPS=30
[Studio Budget]
DrawCalls=4
`;

const many = Array.from({ length: Number(query.get('many')) }, (_, index) => `x.Setting${index}`);

function startGame() {
  const quality = createScalability({
    id,
    config: [
      { name: 'Levels.ini', text: LEVELS },
      { name: 'Profiles.ini', text: PROFILES },
    ],
    cvars: {
      'r.DetailMode': cvar.int(2, { min: 0, max: 2, help: 'How much scenery' }),
      'r.Draws': cvar.int(1, { min: 0 }),
      'r.Shadow.Size': cvar.int(512, { max: Infinity }),
      'r.Shadow.Blobs': cvar.bool(false),
      'r.Bloom': cvar.bool(true, { player: true }),
      'r.Gamma': cvar.float(2.2, { player: true }),
      'r.Filter': cvar.enum('linear', { values: ['nearest', 'linear'] }),
      'r.Threads': cvar.int(2, { restart: true }),
      'g.Title': cvar.string('<b>Arcade</b>'),
      'g.Build': cvar.int(7, { readOnly: true }),
      'g.Clock': cvar.int(0),
      ...Object.fromEntries(many.map((name) => [name, cvar.int(0)])),
    },
    device: { renderer: 'NVIDIA GeForce GTX 1060', power: 'docked' },
    devtools: !query.has('hidden'),
    logger: false,
  });
  Object.assign(window, { quality, detailAtStart: quality.cvar('r.DetailMode').value });
  return quality;
}

const protocol = Number(query.get('protocol'));
if (protocol) publishGame({ id, protocol } as never);
const quality = protocol ? undefined : startGame();

// Left out of the document, so that the browser has nothing to composite.
const canvas = Object.assign(document.createElement('canvas'), { width: 8, height: 8 });
const gl = createGl(canvas);

Object.assign(window, { gl });

let frames = 0;
requestAnimationFrame(function frame() {
  requestAnimationFrame(frame);
  if (query.has('busy')) quality!.cvar('g.Clock').set(++frames);
  quality?.beginFrame();
  for (let draws = quality?.cvar('r.Draws').value ?? 5; draws--;) gl.drawArrays(gl.TRIANGLES, 0, 3);
  quality?.endFrame();
});

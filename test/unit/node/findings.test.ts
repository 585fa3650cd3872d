import { expect, it } from 'vitest';
import { findingsIn } from '../../../core/node/audit/findings/index.ts';

const MIB = 2 ** 20;
const SCENE = { role: 'scene', name: 'Scene', target: 'canvas', width: 1000, height: 500, draws: 40, triangles: 9000 };

const held = (kind: string, name: string, size: string, mebibytes: number, format = 'RGBA8') => ({
  kind,
  name,
  size,
  format,
  bytes: mebibytes * MIB,
});

/** With no changes, a light game. */
const runWith = ({ passes = [SCENE], values = {}, megapixels = 0.5, ...rest } = {}) => ({
  device: { name: 'LowPhone' },
  profile: 'Mobile_Low',
  tier: 'low',
  figures: { drawCalls: 40, triangles: 9000, megapixels },
  budgets: [],
  values: new Map(Object.entries({ 'r.MaxMegapixels': 0.5, ...values })),
  breakdown: { passes, objects: [], singles: { meshes: 0, pairs: 0 } },
  resources: [held('texture', 'atlas.png', '2048×2048', 16), held('target', 'envMap', '768×1024', 6)],
  downloads: [{ address: '/atlas.png', type: 'image/png', bytes: MIB }],
  ...rest,
});

const TARGETS = Array(114).fill(held('target', '', '720×320', 100 / 114));
const IMAGES = [{ address: '/sky.png', type: 'image/png', bytes: 17 * MIB }];

it('finds nothing in a light game', () => {
  expect(findingsIn([runWith()])).toEqual([]);
});

it.each([
  [{ resources: TARGETS }, /^114 targets of 720×320 hold 100.0 MiB/],
  [{ downloads: IMAGES }, /^17.0 MiB of images are downloaded before play. The largest is \/sky.png/],
  [
    {
      resources: [
        held('texture', 'sky', '2048×1024', 32, 'RGBA32F'),
        held('target', 'envMap', '1536×2048', 24),
        held('target', 'colour attachment', '1536×2048', 24),
        held('target', 'pointShadowMap[0]', '512×512×6', 6),
      ],
    },
    /^Environment maps hold 80.0 MiB/,
  ],
  [
    {
      resources: [held('texture', 'wall.jpg', '4096×4096', 85), held('texture', 'a.jpg', '1024×1024 of 4096×4096', 5)],
    },
    /^85.0 MiB is in 1 texture over 1024 pixels: wall.jpg[^]*\[Mobile_Low DeviceProfile\]\n\+CVars=r.MaxTextureSize=1024/,
  ],
  [
    {
      passes: [{ ...SCENE, role: 'shadows', width: 2048, height: 2048 }, SCENE],
      values: { 'r.Shadow.MaxResolution': 0 },
    },
    /^Shadows at Low are 89% of the frame's pixels \(2048×2048\)[^]*r.Shadow.MaxResolution=512/,
  ],
  [
    { megapixels: 1.15, passes: [{ ...SCENE, width: 1600, height: 720, unscaled: 'it is painted over' }] },
    /1.15 megapixels, where r.MaxMegapixels is 0.5. It keeps its size because it is painted over/,
  ],
  [
    { resources: Array(30).fill(held('buffer', 'instanceMatrix', '', 2)) },
    /^Buffers hold 60.0 MiB .* 30 buffers of 2.0 MiB/,
  ],
  [{ passes: [{ ...SCENE, draws: 300, triangles: 1200 }] }, /^300 draws have only 4 triangles each/],
])('finds one thing in a game with %#', (changes, said) => {
  expect(findingsIn([runWith(changes)]).map(({ message, code }) => `${message}\n${code}`)).toEqual([
    expect.stringMatching(said),
  ]);
});

it('puts the largest first, and judges a higher tier only where it is over a budget', () => {
  const [low, epic] = [
    runWith({ downloads: IMAGES }),
    runWith({ tier: 'epic', resources: TARGETS, downloads: IMAGES }),
  ];
  const kindsIn = (...runs) => findingsIn(runs).map(({ kind }) => kind);
  expect(kindsIn(epic, low)).toEqual(['heavy-images']);
  expect(kindsIn({ ...epic, budgets: [{ figure: 'drawCalls', limit: 1 }] }, low)).toEqual([
    'many-targets',
    'heavy-images',
  ]);
});

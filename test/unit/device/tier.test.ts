import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { identifyPlatform, readDevice } from '../../../core/kernel/device/browser.ts';
import { detectTier } from '../../../core/kernel/device/tier.ts';
import { resolved } from '../../support/config.ts';
import { startGame } from '../../support/game.ts';

// The tiers are model-labelled.
const HANDHELDS = {
  low: [
    'Adreno (TM) 308',
    'Adreno (TM) 540',
    'Adreno (TM) 610',
    'Mali-400 MP',
    'Mali-T720',
    'Mali-T880',
    'Mali-G52 MC2',
    'Mali-G310',
    'PowerVR Rogue GM9446',
    'PowerVR SGX 544MP',
    'Apple A8 GPU',
    'NVIDIA Tegra',
    'Adreno (TM) 540, or similar',
    'FD530',
    'Mali400',
    'Mali-T860 (Panfrost)',
    'Zephyr 3',
    '',
  ],
  medium: [
    'Android Emulator OpenGL ES Translator (NVIDIA GeForce RTX 4070)',
    'img-tec b-series',
    'huawei maleoon',
    'Adreno (TM) 619',
    'Adreno (TM) 642L',
    'Adreno (TM) 710',
    'Mali-G57 MC3',
    'Mali-G68 MC4',
    'Mali-G77 MC9',
    'Mali-G610 MC6',
    'Samsung Xclipse 530',
    'Apple A12X GPU',
    'Mali-T628, or similar',
    'Adreno (TM) 650, or similar',
    'Samsung Xclipse 920, or similar',
    'ANGLE (Samsung Xclipse 920) on Vulkan, or similar',
    'Brave',
    'Generic Renderer',
    'arm valhall',
  ],
  high: [
    'Adreno (TM) 732',
    'Adreno (TM) 840',
    'Adreno (TM) 1020',
    'Mali-G720',
    'Mali-G715-Immortalis MC11',
    'Mali-G1-Ultra MC12',
    'PowerVR D-Series DXT-48-1536',
    'Samsung Xclipse 940',
    'Maleoon 920',
    'Apple A17 Pro GPU',
    'Apple M4 Max',
    'Apple GPU',
    'qualcomm adreno-7xx',
  ],
};
const DESKTOPS = {
  low: [
    'llvmpipe (LLVM 15.0.6, 256 bits)',
    'Intel(R) HD Graphics 3000',
    'Intel(R) HD Graphics Family',
    'Mesa DRI Intel(R) Haswell Mobile',
    'Intel(R) UHD Graphics 605',
    'NVIDIA GeForce GT 610',
    'NVIDIA GeForce 210',
    'NVIDIA GeForce G210M',
    'Intel(R) Graphics Media Accelerator 3150',
    'ATI Radeon X1300',
    'ATI Radeon 3000 Graphics',
    'NVIDIA GeForce 9400M',
    'NVIDIA Quadro K600',
    'AMD Radeon HD 6450',
    'AMD Radeon(TM) R4 Graphics',
    'AMD Radeon HD 8750M',
    'V3D 4.2',
    'NVIDIA ION',
    'ION/PCIe/SSE2',
    'NV50',
    'NVA5',
    'NVE7',
    'NV137',
    'FD307',
    'Mali450',
    'Mali-G52 r1 (Panfrost)',
    'Gallium 0.4 on ATI RV370',
    'AMD RS880 (DRM 2.50.0 / 5.15.0, LLVM 13.0.1)',
    'AMD CEDAR (DRM 2.50.0 / 6.1.0, LLVM 15.0.6)',
    'AMD SUMO2',
    'AMD Radeon Graphics (radeonsi, kabini, LLVM 17.0.6, DRM 2.50)',
    'Mesa DRI Intel(R) Ironlake Mobile',
    'virgl',
    'virgl (Mesa Intel(R) UHD Graphics 620)',
    'SVGA3D; build: RELEASE; LLVM;',
    'VMware SVGA 3D',
    'VirtualBox Graphics Adapter (WDDM)',
    'Parallels Display Adapter (WDDM)',
    'Apple Paravirtual device',
    'NVIDIA GRID T4-1B',
    'microsoft warp',
    'nvidia kepler',
    'amd terascale-2',
  ],
  medium: [
    'virgl (NVIDIA GeForce RTX 3080/PCIe/SSE2)',
    'Virtio-GPU Venus (AMD Radeon RX 6800)',
    'NVIDIA A16-2Q',
    'nvidia maxwell',
    'Intel(R) UHD Graphics 730',
    'Intel(R) Iris(R) Plus Graphics 655',
    'Mesa Intel(R) Xe Graphics (TGL GT2)',
    'Intel(R) Graphics',
    'NVIDIA GeForce GT 1030',
    'NVIDIA GeForce 940MX',
    'NVIDIA GeForce MX450',
    'NVIDIA GeForce GTX 750 Ti',
    'NVIDIA Quadro P620',
    'AMD Radeon RX 550',
    'AMD Radeon(TM) RX Vega 11 Graphics',
    'AMD Radeon 740M',
    'AMD Radeon R7 200 Series',
    'AMD Radeon Graphics (radeonsi, renoir, LLVM 17.0.6, DRM 3.57)',
    'Radeon HD 3200 Graphics, or similar',
    'NV168',
    'FD618',
    'Mali-G610 (Panfrost)',
    'AMD JUNIPER (DRM 2.50.0 / 6.1.0, LLVM 15.0.6)',
    'AMD BONAIRE',
  ],
  high: [
    'NVIDIA GeForce GTX 1050 Ti',
    'NVIDIA GeForce GTX 1660 SUPER',
    'NVIDIA GeForce GTX 970',
    'NVIDIA GeForce RTX 3050 Laptop GPU',
    'NVIDIA RTX 2000 Ada Generation',
    'NVIDIA T1200 Laptop GPU',
    'Radeon RX 570 Series',
    'AMD Radeon RX 6500 XT',
    'Radeon RX Vega 56',
    'AMD Radeon Pro 5500M',
    'AMD Radeon 780M Graphics',
    'Intel(R) Arc(TM) 140V GPU (16GB)',
    'Apple M1',
    'Apple M1 (G13G B1)',
    'FD740',
    'AMD HAWAII (DRM 2.50.0, LLVM 15.0.6)',
    'AMD NAVI10 (DRM 3.35.0, LLVM 9.0.0)',
    'AMD Radeon RX 580 Series (radeonsi, polaris10, LLVM 17.0.6, DRM 3.57)',
    'Brave',
    'Apple GPU',
    'Zephyr 3',
  ],
  epic: [
    'NVIDIA GeForce RTX 3060 Ti',
    'NVIDIA GeForce RTX 2080',
    'NVIDIA GeForce RTX 6050',
    'NVIDIA RTX A6000',
    'AMD Radeon RX 6700 XT',
    'AMD Radeon RX 7900 XTX',
    'AMD Radeon RX 9060 XT',
    'AMD Radeon RX 6800 XT (radeonsi, navi21, LLVM 17.0.6, DRM 3.57)',
    'zink Vulkan 1.3(NVIDIA GeForce RTX 3070 (NVK GA104))',
    'Intel(R) Arc(TM) A770 Graphics',
    'Apple M3 Max',
  ],
};

const rows = (table: Record<string, string[]>) =>
  Object.entries(table).flatMap(([tier, renderers]) => renderers.map((renderer) => [renderer, tier]));

it.each(rows(HANDHELDS))('a handheld with %j is %s', (renderer, tier) => {
  expect(detectTier({ renderer, handheld: true }).tier).toBe(tier);
});

it.each(rows(DESKTOPS))('a desktop with %j is %s, bare or wrapped by ANGLE', (renderer, tier) => {
  expect(detectTier({ renderer }).tier).toBe(tier);
  expect(
    detectTier({ renderer: `ANGLE (Vendor, ${renderer} (0x00002503) Direct3D11 vs_5_0 ps_5_0, D3D11)` }).tier,
  ).toBe(tier);
});

it.each([
  [{ memory: 4.4 }, 'low'],
  [{ memory: 4.5 }, 'medium'],
  [{ memory: 6.5, deviceMemory: 4 }, 'high'],
  [{ deviceMemory: 2 }, 'low'],
  [{ deviceMemory: 4 }, 'medium'],
  [{ maxTexture: 4096 }, 'high'],
  [{ maxTexture: 4096, renderer: 'Apple GPU' }, 'low'],
  [{ deviceMemory: 8, maxTexture: 16384, renderer: 'Brave' }, 'medium'],
  [{ deviceMemory: 2, renderer: 'Brave' }, 'low'],
  [{ maxTexture: 4096, renderer: 'Brave' }, 'low'],
  [{ memory: 2, handheld: false }, 'high'],
])('a strong phone with %j is %s', (facts, tier) => {
  expect(detectTier({ renderer: 'Adreno (TM) 740', handheld: true, ...facts }).tier).toBe(tier);
});

it('gives its reason and confidence', () => {
  expect(detectTier({ renderer: 'Mali-G78', handheld: true, memory: 7 })).toEqual({
    tier: 'medium',
    confidence: 'known',
    reason: 'Mali-G78 is a Mali GPU of the medium class; 7 GiB of memory',
  });
  const confidences = ['Adreno (TM) 960', 'Apple GPU', 'Zephyr 3'].map(
    (renderer) => detectTier({ renderer }).confidence,
  );
  expect(confidences).toEqual(['inferred', 'masked', 'unknown']);
});

it('knows a chip that has letters after its number', () => {
  expect(detectTier({ renderer: 'Adreno (TM) 642L' }).reason).toBe('Adreno 642L is an Adreno GPU of the medium class');
  expect(detectTier({ renderer: 'Mali-G78AE' }).confidence).toBe('known');
});

it.each([
  ['ANGLE (Mesa, NVA5, OpenGL 3.3)', 'NVA5 is an NVIDIA GPU of the low class'],
  ['ANGLE (freedreno, FD618, OpenGL ES 3.2)', 'FD618 is an Adreno GPU of the medium class'],
  ['virgl', '"virgl" is a virtual GPU of the low class'],
  ['ANGLE (VMware, Inc., llvmpipe (LLVM 12.0.0 256 bits), OpenGL 4.5)', 'llvmpipe renders in software'],
  ['Brave', 'The GPU is masked as "Brave"; a desktop then starts at high'],
])('says what %j is', (renderer, reason) => {
  expect(detectTier({ renderer }).reason).toBe(reason);
});

describe("a project's scores", () => {
  const scores =
    '[GpuScores]\nTierThresholds="500 1200 2000"\nAdreno 750=500\nmali g78=100\nMali-G78 MC24=9000\nAdreno 650=1';
  it.each([
    ['ANGLE (Qualcomm, Adreno (TM) 750, OpenGL ES 3.2)', 'medium'],
    ['Adreno (TM) 7500', 'high'],
    ['Mali-G78', 'low'],
    ['Mali-G78 MC24', 'high'],
    ['Adreno (TM) 650, or similar', 'medium'],
  ])('make %s %s', (renderer, tier) => {
    expect(resolved(scores, { device: { renderer, handheld: true } }).tier).toBe(tier);
  });
});

it.each([
  ['an iPad that poses as a Mac', 'Macintosh; Intel Mac OS X', 'Apple GPU', 5, 'iOS'],
  ['a Mac', 'Macintosh; Intel Mac OS X', 'Apple GPU', 0, 'macOS'],
  ['a phone in desktop-site mode', 'X11; Linux x86_64', 'Mali-G78', 5, 'Android'],
  ['a Linux touch laptop', 'X11; Linux x86_64', 'Mesa Intel(R) Xe Graphics', 10, 'Linux'],
  ['a Chromebook', 'X11; CrOS aarch64', 'Mali-G72', 10, 'ChromeOS'],
  ['a Snapdragon laptop', 'Windows NT 10.0', 'Adreno(TM) X1-85', 10, 'Windows'],
])('knows %s', (_, userAgent, renderer, touchPoints, platform) => {
  expect(identifyPlatform({ userAgent, renderer }, touchPoints)).toBe(platform);
});

it("reads a WebGPU adapter's info, and survives a context that throws", () => {
  expect(readDevice({}, { vendor: 'qualcomm', architecture: 'adreno-7xx' }).renderer).toBe('qualcomm adreno-7xx');
  const broken = { getParameter: () => expect.unreachable() };
  expect(readDevice({}, broken as never).renderer).toBeUndefined();
});

it.each([
  ['nvidia', 'ampere', 'ANGLE (NVIDIA, NVIDIA GeForce RTX 3080 Direct3D11)', 'epic'],
  ['nvidia', 'pascal', 'ANGLE (NVIDIA, NVIDIA GeForce GT 1030 Direct3D11)', 'medium'],
  ['qualcomm', 'adreno-6xx', 'Adreno (TM) 610', 'low'],
  ['nvidia', 'ampere', 'ANGLE (Intel, Intel(R) UHD Graphics 600 Direct3D11)', 'high'],
  ['microsoft', 'warp', 'ANGLE (Microsoft, NVIDIA GeForce RTX 3080 D3D12)', 'low'],
  ['', '', 'Mali-G78', 'medium'],
])('an adapter of %j %j, where WebGL has %s, is %s', (vendor, architecture, renderer, tier) => {
  const gl = { RENDERER: 1, getParameter: (name) => (name ? renderer : 16_384), getExtension: () => null };
  vi.stubGlobal('document', { createElement: () => ({ getContext: () => gl }) });
  onTestFinished(() => void vi.unstubAllGlobals());
  expect(detectTier(readDevice({}, { vendor, architecture })).tier).toBe(tier);
});

it('takes the nulls that a lost context answers for unknown facts', () => {
  const { quality } = startGame({ device: { renderer: null, maxTexture: null } });
  expect(quality.tier()).toMatchObject({ tier: 'high', confidence: 'unknown' });
});

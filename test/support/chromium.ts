import { launch, type LaunchOptions } from 'puppeteer-core';
import { browserPath } from './install-browsers.ts';

const RENDERERS = {
  swiftshader: ['--use-angle=swiftshader', '--enable-unsafe-swiftshader'],
  webgpu: [
    '--use-angle=swiftshader',
    '--enable-unsafe-webgpu',
    '--enable-features=Vulkan',
    '--use-vulkan=swiftshader',
    '--use-webgpu-adapter=swiftshader',
  ],
  llvmpipe: ['--use-gl=angle', '--use-angle=gl-egl', '--ignore-gpu-blocklist', '--enable-gpu'],
};

export type Renderer = keyof typeof RENDERERS;

const OFFLINE = [
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-sync',
  '--disable-quic',
  '--no-first-run',
];

/** Each new window would start these in processes of their own, which costs more than most tests do. */
const UNUSED = '--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup,SpareRendererForSitePerProcess';

export async function launchChromium({
  renderer = 'swiftshader',
  args = [],
  ...options
}: LaunchOptions & { renderer?: Renderer } = {}) {
  const sandbox = process.getuid?.() === 0 ? ['--no-sandbox'] : [];
  return launch({
    executablePath: await browserPath('chrome'),
    pipe: true,
    args: [...RENDERERS[renderer], ...OFFLINE, UNUSED, ...sandbox, ...args],
    ...options,
  });
}

import { mergeFacts, type DeviceFacts, type Display } from './facts.ts';
import { SOFTWARE } from './gpu-rules.ts';
import { readPageZoom } from './page-zoom.ts';

type Gl = WebGLRenderingContext | WebGL2RenderingContext;

/** The game's own WebGL context, or the `info` of its WebGPU adapter. */
export type GpuSource = Gl | { vendor: string; architecture: string; description?: string };

/** What only some browsers have. */
interface RichNavigator extends Navigator {
  deviceMemory?: number;
  getBattery?(): Promise<EventTarget & { charging: boolean }>;
  userAgentData?: { getHighEntropyValues(hints: string[]): Promise<{ model?: string }> };
}

/** A worker has no screen, and Node may have none of this. */
const host = globalThis as unknown as Partial<Window> & { navigator?: RichNavigator };

const PHONE_GPU = /adreno|mali|immortalis|powervr|xclipse|maleoon/i;

function readGl(gl: Gl): DeviceFacts {
  let renderer = gl.getParameter(gl.RENDERER) as string | null;
  // Firefox answers directly, and warns when the extension is asked for.
  const debug = renderer?.startsWith('WebKit') && gl.getExtension('WEBGL_debug_renderer_info');
  if (debug) renderer = gl.getParameter(debug.UNMASKED_RENDERER_WEBGL) as string | null;
  return { renderer: renderer ?? undefined, maxTexture: gl.getParameter(gl.MAX_TEXTURE_SIZE) ?? undefined };
}

/** Without a context of the game's, makes one for the moment. */
function readWebGl(own?: Gl): DeviceFacts {
  try {
    if (own) return readGl(own);
    const canvas = host.document?.createElement('canvas') ?? new OffscreenCanvas(1, 1);
    const gl = canvas.getContext('webgl') as Gl;
    const facts = readGl(gl);
    // Browsers allow only a few contexts, and take the oldest away when there are more.
    gl.getExtension('WEBGL_lose_context')?.loseContext();
    return facts;
  } catch {
    return {};
  }
}

function readGpu(source?: GpuSource): DeviceFacts {
  if (!source || 'getParameter' in source) return readWebGl(source);
  const { vendor, architecture, description } = source;
  const facts = readWebGl();
  const adapter = description || `${vendor} ${architecture}`;
  const name = facts.renderer?.toLowerCase() ?? '';
  // WebGPU names a whole family, and WebGL the chip. But a laptop may give the two different GPUs.
  const isSameGpu = !SOFTWARE.test(adapter) && (name.includes(vendor) || PHONE_GPU.test(name));
  return !vendor || (isSameGpu && !description) ? facts : { renderer: adapter };
}

function readDisplay({ screen, devicePixelRatio: pixelRatio = 1 } = host): Display | undefined {
  if (!screen?.width) return undefined;
  const scale = pixelRatio / readPageZoom(host);
  return { width: Math.round(screen.width * scale), height: Math.round(screen.height * scale), pixelRatio };
}

/** Sees through an iPad that poses as a Mac, and an Android device that asks for desktop sites and so poses as Linux. */
export function identifyPlatform(
  { userAgent = '', renderer = '', display }: DeviceFacts,
  touchPoints?: number,
): string | undefined {
  if (/Windows/.test(userAgent)) return 'Windows';
  if (/CrOS/.test(userAgent)) return 'ChromeOS';
  if (/Android/.test(userAgent)) return 'Android';
  if (/iPhone|iPad|iPod/.test(userAgent)) return 'iOS';
  if (/Macintosh/.test(userAgent)) return touchPoints! > 1 ? 'iOS' : 'macOS';
  if (!/Linux/.test(userAgent)) return undefined;
  const phoneSized = display && Math.min(display.width, display.height) / (display.pixelRatio ?? 1) < 600;
  const phoneLike = phoneSized || PHONE_GPU.test(renderer);
  return phoneLike && touchPoints !== 0 ? 'Android' : 'Linux';
}

/** What the browser says at once. The game's own facts only help to tell the form. Never throws. */
export function readDevice(supplied: DeviceFacts = {}, gpu?: GpuSource): DeviceFacts {
  const { userAgent, deviceMemory, maxTouchPoints } = host.navigator ?? ({} as Partial<RichNavigator>);
  const graphics = supplied.renderer === undefined || gpu ? readGpu(gpu) : {};
  const facts = mergeFacts(graphics, { userAgent, deviceMemory, display: readDisplay() });
  const best = mergeFacts(facts, supplied);
  const platform = best.platform ?? identifyPlatform(best, maxTouchPoints);
  const handheld = /^(Android|iOS)$/i.test(platform ?? '') || /Mobile|Tablet;/.test(best.userAgent ?? '');
  return mergeFacts(facts, { platform, handheld });
}

/** The device's model, such as `SM-A546B`, where the browser reveals it. Await it before creating the game. */
export async function readDeviceModel(): Promise<string | undefined> {
  const hints = await host.navigator?.userAgentData?.getHighEntropyValues(['model']).catch(() => undefined);
  return hints?.model || undefined;
}

/** Reports the display and the power source whenever they may have changed, until the signal aborts. */
export function watchDevice(changed: (facts: DeviceFacts) => void, signal: AbortSignal): void {
  const displayChanged = (): void => changed({ display: readDisplay() });
  // No event tells of a new pixel ratio, so a media query for the present one is renewed each time it stops matching.
  const watchPixelRatio = (): void => {
    const query = host.matchMedia?.(`(resolution: ${host.devicePixelRatio}dppx)`);
    query?.addEventListener('change', () => (displayChanged(), watchPixelRatio()), { once: true, signal });
  };
  watchPixelRatio();
  host.addEventListener?.('resize', displayChanged, { signal });
  (host.screen as Partial<EventTarget> | undefined)?.addEventListener?.('change', displayChanged, { signal });

  host.navigator?.getBattery?.().then(
    (battery) => {
      const powerChanged = (): void => changed({ power: battery.charging ? 'docked' : 'battery' });
      battery.addEventListener('chargingchange', powerChanged, { signal });
      if (!signal.aborted) powerChanged();
    },
    // A frame may be forbidden to ask, and the power source then stays unknown.
    () => {},
  );
}

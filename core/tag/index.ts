// The classic script for a game that has no bundler. It is the core, `attachWebGL` and Auto, set up by its tag.
import { startAuto, type Auto } from '../auto/index.ts';
import { attachWebGL, webGlCvars } from '../engines/webgl/index.ts';
import { createScalability, type Scalability } from '../kernel/runtime/index.ts';
import { meetingPoint, messageOf } from '../kernel/support/index.ts';
import type { SettingsOptions } from '../ui/settings/index.ts';
import { hookContext, watchContexts } from '../webgl/index.ts';
import { readConfig } from './read-config.ts';
import { settingsLoader } from './settings-loader.ts';

/** `window.cvarcade`. */
export interface TagInstance extends Scalability {
  /** Settles once the ini file is in force, or has been given up on. */
  ready: Promise<void>;
  /** From then on, if the tag asks for it. */
  auto?: Auto;
  /** Resolves to nothing if the screen could not be loaded, which is logged. */
  openSettings(this: void, options?: SettingsOptions): Promise<HTMLDialogElement | undefined>;
}

const isOn = (attribute?: string): boolean => attribute !== undefined && !/^(false|off|no|0)$/i.test(attribute.trim());

function start(script: HTMLScriptElement): TagInstance {
  const { id, config, auto, development } = script.dataset;
  // The games of a portal share an origin, and so their storage.
  const quality = createScalability({
    id: id || location.pathname.replace(/index\.html$/, ''),
    development: isOn(development),
  });
  const complain =
    (what: string) =>
    (error: unknown): undefined => {
      quality.log('error', `${what}: ${messageOf(error)}`);
    };

  function configure(name: string, text: string): void {
    if (quality.setConfig([{ name, text }]).length) quality.log('error', `${name} has errors, so none of it is used.`);
    quality.runtime.frames.flush();
  }

  function attach(): void {
    attachWebGL(quality);
    if (!isOn(auto)) return;
    const isBare = /^(|true|on|yes)$/i.test(auto!.trim());
    try {
      instance.auto = startAuto(quality, isBare ? {} : { targetFps: Number(auto) });
    } catch {
      quality.log('error', `data-auto takes a frame rate or no value, not "${auto}".`);
    }
  }

  /** The file may lift a limit, and a canvas's samples or a texture's detail cannot always be given back. */
  async function attachOnceRead(file: string): Promise<void> {
    const stop = watchContexts({ allowsSamples: () => true, meet: hookContext });
    // So that the file's values for these are checked too.
    const declared = quality.extend(webGlCvars);
    try {
      const text = readConfig(file);
      configure(file.replace(/\?.*/, '').split('/').pop()!, typeof text === 'string' ? text : await text);
    } catch (error) {
      complain(`Could not read ${file}, so the defaults are used`)(error);
    }
    stop();
    attach();
    declared.dispose();
  }

  const loadSettings = settingsLoader(script);
  const instance: TagInstance = Object.assign(quality, {
    ready: Promise.resolve(),
    openSettings: (options?: SettingsOptions) =>
      loadSettings().then((open) => open(quality, options ?? {}), complain('Could not open the settings')),
  });
  if (config) instance.ready = attachOnceRead(config);
  else attach();
  return instance;
}

const script = document.currentScript as HTMLScriptElement | null;
if (!script) throw new Error('cvarcade.js is a classic script. Load it without type="module".');
// A template and a portal's wrapper may each add the tag.
Object.assign(globalThis, { cvarcade: meetingPoint('tag', () => start(script)) });

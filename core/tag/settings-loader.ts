import type { openSettings } from '../ui/settings/index.ts';

type Open = typeof openSettings;

/** The screen's script leaves its function on its own element. */
export type SettingsScript = HTMLScriptElement & { openSettings?: Open };

/**
 * Returns how to get the settings screen from beside the tag's script. It is a classic script too, since a module would
 * need CORS in a sandboxed frame.
 */
export function settingsLoader({ src: beside, nonce }: HTMLScriptElement): () => Promise<Open> {
  let loading: Promise<Open> | undefined;
  return () =>
    (loading ??= new Promise((resolve, reject) => {
      const script: SettingsScript = document.createElement('script');
      script.src = new URL('cvarcade-settings.js', beside || document.baseURI).href;
      script.nonce = nonce;
      script.onload = script.onerror = () => {
        script.remove();
        if (script.openSettings) return resolve(script.openSettings);
        // The next press tries again.
        loading = undefined;
        reject(new Error(`${script.src} did not load.`));
      };
      document.head.append(script);
    }));
}

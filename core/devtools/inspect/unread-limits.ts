import { SCREEN_PERCENTAGE } from '../../kernel/cvars/index.ts';
import { isGuest, type Runtime } from '../../kernel/runtime/index.ts';

/** The built-in cvars only work if the game acts on them. For each that it has shown no sign of, says so. */
export function unreadLimitsOf(runtime: Runtime): Record<string, string> {
  // Its adapter is attached only once something is set.
  if (isGuest(runtime)) return {};
  const unread = (names: string[], call?: string): [string, string][] =>
    names
      .filter((name) => !runtime.hasHandle(name))
      .map((name) => [
        name,
        `${name} changes nothing yet: the game has never read it${call ? `, or asked ${call}` : ''}.`,
      ]);
  return Object.fromEntries([
    ...(runtime.frames.pacedBy ? [] : unread(['t.MaxFPS'], 'shouldRender()')),
    ...(runtime.sceneSize() ? [] : unread([SCREEN_PERCENTAGE, 'r.MaxMegapixels', 'r.MaxDPR'], 'sceneSize()')),
    ...unread(['r.MaxAnisotropy', 'r.MaxTextureSize']),
  ]);
}

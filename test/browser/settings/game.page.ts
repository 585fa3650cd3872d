import { createScalability, cvar } from 'cvarcade';
import { bindCvar } from 'cvarcade/gui';
import GUI from 'lil-gui';
import { Pane } from 'tweakpane';

export { openSettings } from 'cvarcade/settings';

const levels = (group: string, lineAt: (level: number) => string) =>
  [0, 1, 2, 3].map((level) => `[${group}@${level}]\n${lineAt(level)}\n`).join('');

export const quality = createScalability({
  id: 'settings',
  logger: false,
  device: { renderer: 'GeForce GTX 1060' },
  cvars: {
    'r.Shadows': cvar.int(2, { min: 0, max: 3 }),
    'r.Grass': cvar.int(1),
    'r.Bloom': cvar.bool(true, { player: true, help: 'Glow round <b>bright</b> things' }),
    'r.Filter': cvar.enum('linear', { values: ['nearest', 'linear'], player: true, restart: true }),
    's.Volume': cvar.float(0.5, { min: 0, max: 1, player: true }),
    'g.Lives': cvar.int(3, { min: 1, player: true }),
    'g.Language': cvar.enum('en', { values: ['en', 'de', 'fr', 'es', 'it', 'ja'], player: true }),
    't.MaxFPS': cvar.float(0, { min: 0, player: true }),
  },
  config:
    levels('ShadowQuality', (level) => `r.Shadows=${level}`) +
    levels('PostProcessQuality', (level) => `r.Bloom=${+(level > 0)}`) +
    levels('FoliageQuality', () => 'r.Grass=1') +
    levels('ReflectionQuality', (level) => `r.NotDeclared=${level}`),
});

export const keys: string[] = [];
addEventListener('keydown', ({ code }) => keys.push(code));

const guis = { 'lil-gui': () => new GUI(), Tweakpane: () => new Pane() };
export const bound = { unbind() {} };
export const bind = (gui: keyof typeof guis, name: string) =>
  void (bound.unbind = bindCvar(guis[gui](), quality, name));

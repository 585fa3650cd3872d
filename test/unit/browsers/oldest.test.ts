import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { OLDEST } from '../../support/compat-data.ts';
import { folderWith } from '../../support/folder.ts';
import { ROOT } from '../package/package.ts';
import { missingApis, type Use } from './apis.ts';
import { missingCss } from './css.ts';
import { missingSyntax } from './syntax.ts';

/** Missing APIs, each in a file that reaches it only in a browser that has it. */
const GUARDED: Record<string, RegExp> = {
  // Where there is no document. A worker cannot draw without it.
  'core/kernel/device/browser.ts': /^OffscreenCanvas$/,
  'core/engines/three/shrink.ts': /^OffscreenCanvas$/,
  'core/sprites/texture.ts': /^OffscreenCanvas$/,
  'core/webgl/snapshots.ts': /^OffscreenCanvas$/,
  'core/engines/kit/pictures.ts': /^OffscreenCanvas$/,
  // A browser that ignores it loses nothing.
  'core/webgl/contexts.ts': /antialias$/,
  'core/webgl/scaler.ts': /antialias$/,
  // For a mouse. Where they are undefined, the wait for a second tap runs its full time.
  'core/ui/settings/dialog.ts': /^MouseEvent.movement/,
  // Within calls to WebGPU.
  'overlay/probe/webgpu-draws.ts': /^GPU/,
  'overlay/probe/webgpu-memory.ts': /^GPU/,
  'overlay/probe/webgpu-targets.ts': /^GPU/,
  // Once a pointer has been locked.
  'overlay/console/view/dialog.tsx': /PointerLock/i,
};

const isGuarded = ({ api, file }: Use) => GUARDED[file]?.test(api);

function filesIn(folder: string, pattern: RegExp) {
  const names = readdirSync(join(ROOT, folder), { recursive: true, encoding: 'utf8' });
  const files = names.filter((name) => pattern.test(name)).map((name) => join(ROOT, folder, name));
  expect(files).not.toEqual([]);
  return files;
}

const textOf = (file: string) => readFileSync(file, 'utf8');

describe('APIs', () => {
  it.each([
    ['core', OLDEST.game],
    ['demo-game', OLDEST.game],
    ['overlay', OLDEST.overlay],
  ])('%s uses none that %o lack', (folder, browsers) => {
    const uses = missingApis(filesIn(folder, /^(?!(node|audit)\/).*\.tsx?$/), browsers).filter(
      (use) => !isGuarded(use),
    );
    expect(uses.map(({ api, file, line }) => `${file}:${line} ${api}`)).toEqual([]);
  });

  it('are told by their types', () => {
    const folder = folderWith({
      'sample.ts': `export function sample(list: readonly number[], pen: CanvasRenderingContext2D, node: HTMLElement) {
        const { adoptedStyleSheets } = document;
        const fine = [list.at(0), { toSorted: 1 }.toSorted, node.showPopover?.(), null as OffscreenCanvas | null];
        return [list.with(0, 1), new Uint8Array().toSorted(), AbortSignal.timeout(1), pen.roundRect, new OffscreenCanvas(1, 1)];
      }`,
    });
    expect(missingApis([join(folder, 'sample.ts')], OLDEST.game).map(({ api }) => api)).toEqual([
      'DocumentOrShadowRoot.adoptedStyleSheets',
      'Array.with',
      'Uint8Array.toSorted',
      'AbortSignal.timeout',
      'CanvasPath.roundRect',
      'OffscreenCanvas',
    ]);
  });
});

describe('syntax', () => {
  // The overlay too, which has to load in order to say that a browser is too old.
  it.each(['dist/lib', 'dist/demo'])('all of %s can be read', async (folder) => {
    for (const file of filesIn(folder, /^(?!(node|cli|vite|loader)\b).*\.js$/)) {
      expect(await missingSyntax(textOf(file)), file).toEqual([]);
    }
  });

  it.each([
    'class A { static { go() } }',
    '/(?<=a)b/',
    'RegExp("(?<!a)b")',
    '{ using a = b() }',
    'class A { b = c * (d + 1) }',
  ])('%s cannot', async (code) => expect(await missingSyntax(code)).not.toEqual([]));
});

describe('CSS', () => {
  it("the demo's has nothing newer", () => {
    expect(
      missingCss(
        filesIn('dist/demo', /\.css$/)
          .map(textOf)
          .join(''),
        OLDEST.game,
      ),
    ).toEqual([]);
  });

  it.each([
    ['overlay', /":host ?\{.*"/, OLDEST.overlay],
    ['settings', /"\.cvarcade-settings ?\{.*"/, OLDEST.game],
  ])('that of cvarcade/%s has nothing newer', (entry, pattern, browsers) => {
    const [literal] = pattern.exec(textOf(join(ROOT, `dist/lib/${entry}.js`)))!;
    expect(missingCss(JSON.parse(literal), browsers)).toEqual([]);
  });

  it('is checked in its selectors, properties, values and queries', () => {
    const css = `a:has(b) { translate: 1lh 1dvh; contain: inline-size; color: color-mix(in srgb, red, blue); &:hover {} }
      @media (width < 9px) { a:is(b) { inset: 0; user-select: none } } @container (min-width: 1px) {}`;
    const newer = 'has translate lh dvh inline-size color-mix NestingSelector FeatureRange container';
    expect(missingCss(css, OLDEST.game)).toEqual(newer.split(' '));
  });
});

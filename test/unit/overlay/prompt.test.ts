import { expect, it, vi } from 'vitest';
import { LEVELS } from '../../support/config.ts';
import { addGame, openConsole } from './open-console.ts';

function stubStorage(text: string | null = null) {
  vi.stubGlobal('localStorage', { getItem: () => text, setItem: (_: string, next: string) => (text = next) });
}

it.each([
  ['SHADOW.', ['r.Shadow.Size', 'r.Shadow.Blobs']],
  ['tier', ['tier', 'r.QualityTier']],
  ['r.Bloom 0 | r.filter=', ['nearest', 'linear']],
  ['sg.ShadowQuality ', ['Low', 'Medium', 'High', 'Cine']],
  ['dp.Override low', ['LowPhone', 'Desktop_Low', 'Mobile_Low']],
  ['state b', ['Boss']],
  ['scalability auto o', ['on', 'off']],
  ['toggle r.Filter linear n', ['nearest', 'linear']],
  ['why bloom', ['r.Bloom']],
  ['r.Bloom 1 ', []],
])('suggests for %j', (line, expected) => {
  addGame({ config: `${LEVELS}[Web+Boss DeviceProfile]` });
  const { prompt } = openConsole();
  prompt.type(line);
  expect(prompt.suggestions.value.map(({ text }) => text)).toEqual(expected);
});

it('steps through several suggestions with Tab, both ways', () => {
  addGame();
  const { prompt } = openConsole();
  prompt.type('help | why shadow.');
  const after = (step: 1 | -1) => (prompt.complete(step), prompt.text.value.slice('help | why '.length));
  expect([after(-1), after(1), after(1)]).toEqual(['r.Shadow.Blobs', 'r.Shadow.Size', 'r.Shadow.Blobs']);
});

it('walks the history without repeats, and comes back to what was being typed', () => {
  const { prompt } = openConsole();
  for (const line of ['a', 'b 1\nc 2', 'a', ' ']) prompt.submit(line);
  prompt.type('draft');
  const seen = ([-1, -1, -1, 1, 1] as const).map((step) => (prompt.move(step), prompt.text.value));
  expect(seen).toEqual(['a', 'b 1 | c 2', 'b 1 | c 2', 'a', 'draft']);
});

it.each([null, '{', '[1]', '{"history":[3],"binds":{"F1":4},"consoleKey":"none"}'])(
  'starts from %j in storage, and keeps what two tabs save',
  async (saved) => {
    stubStorage(saved);
    const [one, two] = [openConsole(), openConsole()];
    expect(two.preferences.current).toMatchObject({ history: [], consoleKey: 'Backquote', binds: new Map() });
    await one.run('bind f1 help');
    await two.run('bind up toggle g.Name "a b" c');
    expect([...openConsole().preferences.current.binds]).toEqual([
      ['F1', 'help'],
      ['ArrowUp', 'toggle g.Name "a b" c'],
    ]);
  },
);

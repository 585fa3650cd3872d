import { runInNewContext } from 'node:vm';
import { expect, it } from 'vitest';
import { createScalability, cvar } from '../../../core/index.ts';
import { blocksOf, textOf } from '../package/manual.ts';

const DEVICES = {
  'low phone': { renderer: 'Mali-G52', handheld: true },
  'medium phone': { renderer: 'Mali-G78', handheld: true },
  'high phone': { renderer: 'Adreno (TM) 740', handheld: true },
  'high phone on battery': { renderer: 'Adreno (TM) 740', handheld: true, power: 'battery' },
  'low desktop': { renderer: 'SwiftShader', handheld: false },
  'epic desktop': { renderer: 'NVIDIA GeForce RTX 4080', handheld: false },
};

const cvars = { 'r.Shadows': cvar.enum('soft', { values: ['none', 'hard', 'soft'] }), 'r.Grass': cvar.int(100) };

const iniOf = (text: string) => blocksOf(text).flatMap(({ language, code }) => (language === 'ini' ? code : []));
const codeIn = (cell: string) => [...cell.matchAll(/`([^`]+)`/g)].map(([, code]) => code);

/** The rows of each table whose last columns are Device, Steps and Result. */
const rowsOf = (section: string) =>
  [...section.matchAll(/\| Steps +\| Result +\|\n.*\n((?:\|.*\n)+)/g)]
    .flatMap(([, rows]) => rows.trim().split('\n'))
    .map((row) =>
      row
        .split('|')
        .slice(-4, -1)
        .map((cell) => cell.trim()),
    );

const [opening, ...sections] = textOf('docs/cascade.md').split(/^##+ /m);
const cases = sections.flatMap((section) =>
  rowsOf(section).map(([device, steps, result]) => ({
    title: `${section.split('\n')[0]}: ${device} ${steps}`,
    config: [...iniOf(opening), ...iniOf(section)].join('\n'),
    device,
    steps: codeIn(steps),
    result,
  })),
);

it('finds the worked cases', () => expect(cases.length).toBeGreaterThan(30));

it.for(cases)('$title', async ({ config, device, steps, result }, { onTestFinished }) => {
  const quality = createScalability({
    id: 'manual',
    cvars,
    config,
    device: DEVICES[device],
    store: false,
    logger: false,
  });
  onTestFinished(quality.dispose);
  expect(quality.tier().own).toBe(device.split(' ')[0]);

  let error: string | undefined;
  for (const step of steps) {
    if (step.startsWith('quality.')) runInNewContext(step, { quality });
    else
      ({ error } = await quality.runtime.send({
        type: 'set',
        layer: 'console',
        values: Object.fromEntries([step.split(' ')]),
      }));
    quality.beginFrame();
    quality.endFrame();
  }

  const names = codeIn(result).map((assignment) => assignment.split('=')[0]);
  const values = names.map((name) => `\`${name}=${quality.cvar(name).value}\``).join(', ');
  expect(error ? 'An error' : values).toBe(result);
});

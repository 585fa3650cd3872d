import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { check, formatDiagnostic } from 'cvarcade/check';
import { expect, it } from 'vitest';
import { blocksOf, PAGES, proseOf, textOf } from './manual.ts';
import { projectWith, ROOT, run, tool } from './package.ts';

const blocksIn = (wanted: string) =>
  PAGES.flatMap((page) => blocksOf(textOf(page)).map((block) => ({ ...block, page }))).filter(
    ({ language }) => language === wanted,
  );

it('has TypeScript that compiles against the built package', async () => {
  const compilerOptions = {
    strict: true,
    noEmit: true,
    skipLibCheck: true,
    target: 'es2022',
    module: 'preserve',
    moduleDetection: 'force',
    types: ['node', 'vite/client'],
  };
  // Blocks that name their files can import one another. The padding makes an error's line that of the page.
  const samples = blocksIn('ts').map(({ page, file, line, code }) => [
    `${page}/${file ?? `${line}.ts`}`,
    '\n'.repeat(line) + code,
  ]);
  expect(samples.length).toBeGreaterThan(10);
  const project = projectWith({ 'tsconfig.json': JSON.stringify({ compilerOptions }), ...Object.fromEntries(samples) });
  expect(await run(project, tool('tsc'))).toBe('');
});

it('has ini files without errors', () => {
  const blocks = blocksIn('ini');
  expect(blocks.length).toBeGreaterThan(3);
  const findings = blocks.flatMap(({ page, line, code }) => check([{ name: page, text: '\n'.repeat(line) + code }]));
  expect(findings.filter(({ severity }) => severity === 'error').map(formatDiagnostic)).toEqual([]);
});

it.each(PAGES)('%s links only to files and headings that exist', (page) => {
  const anchorsOf = (file: string) =>
    [...proseOf(textOf(file)).matchAll(/^#+ (.*)/gm)].map(([, heading]) =>
      heading
        .toLowerCase()
        .replace(/[^\p{L}\p{N} _-]/gu, '')
        .replaceAll(' ', '-'),
    );
  const prose = proseOf(textOf(page)).replace(/`[^`\n]*`/g, '');
  const links = [...prose.matchAll(/(?:\]\(|(?:src|href)=")(?![a-z]+:)([^)"\s]+)/g)].map(([, link]) => link);
  const broken = links.filter((link) => {
    const [path, anchor] = link.split('#');
    const file = path ? join(dirname(page), path) : page;
    return !existsSync(join(ROOT, file)) || (anchor && !anchorsOf(file).includes(anchor));
  });
  expect(broken).toEqual([]);
});

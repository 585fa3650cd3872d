import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT } from './package.ts';

const FENCED = /^( *)```(\w*)\n([\s\S]*?)^\1```$/gm;

export const PAGES = ['README.md', ...readdirSync(join(ROOT, 'docs')).map((name) => `docs/${name}`)].filter((name) =>
  name.endsWith('.md'),
);

export const textOf = (page: string) => readFileSync(join(ROOT, page), 'utf8');

export const proseOf = (text: string) => text.replace(FENCED, '');

/** What stands under a second-level heading. */
export function sectionOf(page: string, heading: string) {
  const section = textOf(page)
    .split(/^## /m)
    .find((text) => text.startsWith(`${heading}\n`));
  if (!section) throw new Error(`${page} has no section "${heading}".`);
  return section;
}

/** The code blocks of a text. `file` is the name that stands in backticks on the line before one. */
export const blocksOf = (text: string) =>
  [...text.matchAll(FENCED)].map(({ 2: language, 3: code, index }) => {
    const before = text.slice(0, index);
    return { language, code, line: before.split('\n').length, file: /^`(\S+)`\n+(?![^])/m.exec(before)?.[1] };
  });

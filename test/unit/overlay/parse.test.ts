import fc from 'fast-check';
import { expect, it } from 'vitest';
import { joinWords, parseStatements } from '../../../overlay/console/parse.ts';

const wordsOf = (text: string) => parseStatements(text).map(({ words }) => words);

it.each([
  'a 1',
  ' a\t1 ',
  'a=1',
  'a = 1',
  'a "1"',
  "a='1'",
  'a “1”',
  '\ufeffa\u00a01\r\n',
  'a=1 ; why',
  '# why\na 1 // so',
])('reads %j as a name and a value', (text) => expect(wordsOf(text)).toEqual([['a', '1']]));

it('splits at | and line ends, but not inside quotes', () => {
  expect(wordsOf('a "x | y" it\'s|b http://c=d\r\n\nc=')).toEqual([
    ['a', 'x | y', "it's"],
    ['b', 'http://c=d'],
    ['c', ''],
  ]);
});

it('blames an open quote on its own line alone', () => {
  expect(parseStatements('a "b | c\nd').map(({ error }) => error)).toEqual(['A quote is not closed.', undefined]);
});

it.each([
  ['', ''],
  ['"', '"'],
  ['```json\n', '\n```'],
])('keeps any JSON object whole between %j and %j', (before, after) => {
  const property = fc.property(fc.jsonValue(), fc.constantFrom(0, 2), (value, indent) => {
    const json = JSON.stringify({ version: 1, tricky: '} | "\\', value }, null, indent);
    expect(wordsOf(`a ${before}${json}${after} | b`)).toEqual([['a', json], ['b']]);
  });
  fc.assert(property, { seed: 1 });
});

it('reads back any words that it has joined, and throws on no text', () => {
  const text = fc.string({ unit: fc.constantFrom(...Array.from('ab =|"\'\\{}:;#/`“')) });
  const property = fc.property(fc.array(text), text, (words, noise) => {
    parseStatements(noise);
    expect(wordsOf(`x ${joinWords(words)}`)).toEqual([['x', ...words]]);
  });
  fc.assert(property, { seed: 1, numRuns: 2000 });
});

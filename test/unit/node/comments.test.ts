import fc from 'fast-check';
import { expect, it } from 'vitest';
import { readLines } from '../../../core/kernel/config/lines.ts';
import loader from '../../../core/node/loader.ts';
import { withoutComments } from '../../../core/node/read-config.ts';

it('blanks every kind of comment, and leaves each line reading the same at the same number', () => {
  const rows = ['', '; secret', '# secret', '// secret', '[A@0] ; secret', 'a=1 // secret', 'b="x;y" # secret'];
  const continued = ['c=(1,\\', '2) ; secret', 'd=C:\\dir\\\\', 'e=http://host/path'];
  const read = (file) => [...readLines(file, () => undefined)];
  const property = fc.property(fc.array(fc.constantFrom(...rows, ...continued)), (lines) => {
    const file = { name: 'A.ini', text: lines.join('\r\n') };
    expect(withoutComments(file).text).not.toContain('secret');
    expect(read(withoutComments(file))).toEqual(read(file));
  });
  fc.assert(property, { seed: 1, numRuns: 1000 });
});

it.each([
  ['production', 'utf8', '\n[A@0]\na="é"'],
  ['production', 'utf16le', '\n[A@0]\na="é"'],
  ['development', 'utf8', '; secret\n[A@0]\na="é" ; secret'],
] as const)("webpack's loader in %s mode reads %s", (mode, encoding, expected) => {
  const source = loader.call({ mode }, Buffer.from('\ufeff; secret\n[A@0]\na="é" ; secret', encoding));
  expect(JSON.parse(/^export default (.*);\n$/.exec(source)![1])).toBe(expected);
});

import fc from 'fast-check';
import { expect, it } from 'vitest';
import { readLines } from '../../../core/kernel/config/lines.ts';
import { withoutComments } from '../../../core/node/config-module.ts';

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

import { decodeIni } from '../read-config.ts';

const NOT_ASCII = /[\u0080-\uffff]+/g;
const isDamaged = (run: string): boolean => run.includes('\ufffd');

/**
 * The bytes of an edited text, in the encoding of the file that it was read from. What could not be decoded, such as
 * a comment in Latin-1, keeps its bytes: ASCII always decodes as itself, so the runs between pair up, and no edit adds
 * or removes a damaged one.
 */
export function encodeLike(original: Buffer, edited: string): Buffer {
  const mark = /^(efbbbf|fffe|feff)?/.exec(original.toString('hex', 0, 3))![0];
  const units = mark.length === 4 ? 'utf16le' : 'latin1';
  const inOrder = (bytes: Buffer): Buffer => (mark === 'feff' ? Buffer.from(bytes).swap16() : bytes);
  const body = original.subarray(mark.length / 2);
  if (units === 'utf16le' && body.length % 2) throw new Error('The file ends in half a UTF-16 character.');

  const decoded = decodeIni(original).match(NOT_ASCII) ?? [];
  const damaged = (inOrder(body).toString(units).match(NOT_ASCII) ?? []).filter((_, run) => isDamaged(decoded[run]!));
  const encode = (run: string): string => (units === 'latin1' ? Buffer.from(run).toString(units) : run);
  const raw = edited.replace(NOT_ASCII, (run) => (isDamaged(run) && damaged.shift()) || encode(run));
  return Buffer.concat([Buffer.from(mark, 'hex'), inOrder(Buffer.from(raw, units))]);
}

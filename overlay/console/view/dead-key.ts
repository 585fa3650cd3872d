// On German and other layouts the key left of 1 is a dead key. The system keeps its accent for the next thing typed,
// whatever a page does with the key event, so the accent has to be taken out of that text.

const LEADING_ACCENTS = /^[\^`´¨~˜ˆ¸˛ˇ˚°]+/;
const SUPERSCRIPTS = /^[⁰¹²³⁴-⁹]/;

/** What would have been typed without the accent: `^r` is `r`, and `â` is `a`. */
export function withoutAccent(text: string): string {
  const [first = '', ...rest] = text.replace(LEADING_ACCENTS, '');
  const plain = first.normalize(SUPERSCRIPTS.test(first) ? 'NFKD' : 'NFD').replace(/[\u0300-\u036f]/g, '');
  return plain + rest.join('');
}

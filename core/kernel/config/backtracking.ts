// A regex that can match one text in many ways tries them all before it fails, and nothing can interrupt it.

/** Escapes and classes are matched only so that what they hold is stepped over. */
const MARKS = /\\.|\[(?:\\.|[^\]\\])*\]|\((?:\?(?:<?[=!]|<\w+>|:))?|\||\)([*+]|\{(?:\d+,)?(?:[4-9]|\d\d+)?\})?/g;
const WILDCARD_RUN = /(\(?(\.|\\[wSD])[*+]\??\)?){4}/;

/** Short texts that a part of a pattern may match: pieces of itself, and of what a device reports. */
function samplesFor(part: string): string[] {
  const text = `${part.replaceAll('\\', '').slice(0, 100)} a A 1 1.a.a,a/a-a;`;
  return Array.from(text).flatMap((_, at) => [1, 2, 3, 4, 5, 6].map((length) => text.slice(at, at + length)));
}

/** Whether two alternatives match one text, or one round matches what two rounds do. */
function isAmbiguous(alternatives: string[]): boolean {
  const wholes = alternatives.map((alternative) => new RegExp(`^(?:${alternative})$`));
  const ways = (text: string): number => wholes.filter((whole) => whole.test(text)).length;
  return samplesFor(alternatives.join('')).some((text) => ways(text) > 1 || (ways(text) && ways(text + text)));
}

/** The part of a valid pattern that could take minutes to fail on a GPU's name or a user agent, if one is found. */
export function findRunaway(pattern: string): string | undefined {
  const open: { start: number; from: number; alternatives: string[] }[] = [];
  for (const { 0: mark, 1: repeat, index } of pattern.matchAll(MARKS)) {
    const end = index + mark.length;
    const group = open.at(-1);
    if (mark[0] === '(') open.push({ start: index, from: end, alternatives: [] });
    if (!group || !'|)'.includes(mark[0]!)) continue;
    group.alternatives.push(pattern.slice(group.from, index));
    group.from = end;
    if (mark[0] === ')') open.pop();
    if (repeat && isAmbiguous(group.alternatives)) return pattern.slice(group.start, end);
  }
  return WILDCARD_RUN.exec(pattern)?.[0];
}

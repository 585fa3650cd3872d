/** Names ignore case and the spaces round them. */
export const keyOf = (name: string): string => name.trim().toLowerCase();

/** A cvar's name is one word, so that it can be typed in the console and written in an ini file or a link. */
export const isCvarName = (name: string): boolean => /^[^\s"'=;|&,()[\]]+$/.test(name);

/** A group's name as its sections have it: `ShadowQuality` for `sg.ShadowQuality`. */
export const headingOf = (group: string): string => group.slice('sg.'.length);

/** Quotes text for a message, cut short where it would drown the rest. */
export const quoted = (text: string): string => `"${text.length > 80 ? `${text.slice(0, 80)}…` : text}"`;

function editDistance(a: string, b: string): number {
  const row = [...Array(b.length + 1).keys()];
  for (let i = 0; i < a.length; i++) {
    let diagonal = row[0]!++;
    for (let j = 1; j <= b.length; j++) {
      const substitution = diagonal + (a[i] === b[j - 1] ? 0 : 1);
      diagonal = row[j]!;
      row[j] = Math.min(substitution, diagonal + 1, row[j - 1]! + 1);
    }
  }
  return row[b.length]!;
}

/** Up to three candidates that the writer of `name` may have meant, the likeliest first. */
export function nearestNames(name: string, candidates: Iterable<string>): string[] {
  const key = keyOf(name).slice(0, 100);
  const tolerance = Math.min(3, Math.ceil(key.length / 3));
  const ranks: string[][] = [];
  for (const candidate of candidates) {
    const other = keyOf(candidate);
    const distance = Math.abs(other.length - key.length) > tolerance ? Infinity : editDistance(key, other);
    if (distance <= tolerance) (ranks[distance] ??= []).push(candidate);
    else if (key.length > 2 && other.includes(key)) (ranks[tolerance + 1] ??= []).push(candidate);
  }
  return ranks.flat().slice(0, 3);
}

/** A sentence to append to a message about an unknown name, or nothing when no candidate is near. */
export function didYouMean(name: string, candidates: Iterable<string>): string {
  const near = nearestNames(name, candidates);
  return near.length ? ` Did you mean ${near.join(' or ')}?` : '';
}

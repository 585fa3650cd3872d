// Finds the frames of Aseprite's tags. A tag counts from its own sprite's first frame, empty frames included, but the
// file lists the frames of all its sprites as one, perhaps without the empty ones. Only their names tell them apart.

export interface Tag {
  name: string;
  from: number;
  to: number;
  direction?: string;
  repeat?: string;
}

/** The frames of one sprite, or of one layer of it. */
export interface Strip {
  /** How the names of its frames begin. */
  name: string;
  /** By frame number, the index in the file. A frame that was left out is a hole. */
  indices: number[];
  /** The tags that the names of its frames mention. */
  tags: Set<Tag>;
  /** Whether its frames are numbered, so that a missing one is known to be empty. */
  isNumbered: boolean;
}

/** Frames that follow each other, and whose names differ only in a rising number. */
interface Run {
  /** The name without its tag, number and extension. */
  title: string;
  tagName?: string;
  first: number;
  numbers: (number | undefined)[];
}

const EXTENSION = /\.ase(prite)?$/i;
/** The last number that stands apart, or else one at the end. Each captures what is before it, it, and what is after. */
const NUMBER_APART = /^(.*[^\p{L}\d]|)(\d+)([^\p{L}\d].*)?$/u;
const NUMBER_AT_END = /^(.*?)(\d+)(\.\w+)?$/;
const LAYER = / \(.*\)$/;

/** Where a name holds these words whole, or -1. */
export function findWords(name: string, words: string): number {
  for (let at = name.indexOf(words); words && at >= 0; at = name.indexOf(words, at + 1)) {
    if (!/[\p{L}\d]/u.test(name.charAt(at - 1) + name.charAt(at + words.length))) return at;
  }
  return -1;
}

function parseName(
  name: string,
  tagNames: string[],
  isRepeated: boolean,
): Omit<Run, 'first' | 'numbers'> & { number?: number } {
  const stem = name.replace(EXTENSION, '');
  // Aseprite's own names mark a tag with # and put a space before the number, so `tree2.aseprite` has neither.
  const isOwnFormat = stem !== name;
  const tagName = tagNames.find((tag) => {
    if (isOwnFormat || /^\d+$/.test(tag)) return stem.includes(`#${tag}`) && findWords(stem, tag) >= 0;
    return stem.includes(tag) && (findWords(stem, tag) >= 0 || /^\d+$/.test(stem.split(tag).at(-1)!));
  });
  const at = tagName ? stem.lastIndexOf(tagName) : -1;
  const rest = at < 0 ? stem : `${stem.slice(0, at)} ${stem.slice(at + tagName!.length)}`;
  const match = isOwnFormat ? /^(.* )(\d+)$/.exec(rest) : (NUMBER_APART.exec(rest) ?? NUMBER_AT_END.exec(rest));
  // A number within a name that several frames share is the sprite's.
  const [, before = rest, digits, after = ''] = (isRepeated && match?.[3] ? null : match) ?? [];
  const title = (before + after).replace(/^[\s_:#/-]+|[\s_:#/-]+$/g, '');
  return { title, tagName, number: digits ? +digits : undefined };
}

function findRuns(names: string[], tags: Tag[]): Run[] {
  const tagNames = [...new Set(tags.map(({ name }) => `${name}`))].sort((a, b) => b.length - a.length);
  const runs: Run[] = [];
  for (const [index, name] of names.entries()) {
    const { title, tagName, number } = parseName(
      name,
      tagNames,
      name === names[index - 1] || name === names[index + 1],
    );
    const run = runs.at(-1);
    const restarts = number !== undefined && number <= (run?.numbers.at(-1) ?? -1);
    if (run?.title === title && run.tagName === tagName && !restarts) run.numbers.push(number);
    else runs.push({ title, tagName, first: index, numbers: [number] });
  }
  return runs;
}

/** Aseprite lists a sprite's tags by their first frame, and the longest first. */
const follows = (tag: Tag, before: Tag): boolean => (tag.from - before.from || before.to - tag.to) >= 0;

const lengthOf = ({ from, to }: Tag): number => to - from + 1;

/** The tag that each run is named after. Of several with its name, it is the next one of its length. */
function tagsOf(runs: Run[], tags: Tag[]): (Tag | undefined)[] {
  let next = 0;
  return runs.map(({ tagName, numbers: { length } }) => {
    const named = [...tags.slice(next), ...tags.slice(0, next)].filter(({ name }) => name === tagName);
    const tag = named.find((one) => lengthOf(one) === length) ?? named.find((one) => lengthOf(one) > length);
    if (tag) next = tags.indexOf(tag) + 1;
    return tag;
  });
}

function findStrips(names: string[], tags: Tag[]): Strip[] {
  const runs = findRuns(names, tags);
  const runTags = tagsOf(runs, tags);
  const numbers = runs.flatMap((run) => run.numbers).filter((number) => number !== undefined);
  // A format may count from 1, or from the first frame of each tag.
  const [lowest, highest] = [Math.min(...numbers), Math.max(...numbers)];
  const base = !names.some((name) => EXTENSION.test(name)) && tags.every(({ to }) => to < highest) ? lowest : 0;
  const countsInTags = runs.some((run, at) => runTags[at] && run.numbers[0]! - base < runTags[at].from);

  const strips: Strip[] = [];
  for (const [at, run] of runs.entries()) {
    const tag = runTags[at];
    const frameNumbers = run.numbers.map((number, step) => {
      if (number === undefined || (tag && lengthOf(tag) === run.numbers.length)) return (tag?.from ?? 0) + step;
      return number - base + (tag && countsInTags ? tag.from : 0);
    });
    const name = run.title || names[run.first]!;
    const [last, before] = [strips.at(-1), runs[at - 1]];
    // A tag's name may hold the sprite's, which then leaves no title to compare.
    const hasNoTitle = (tag && !run.title) || (runTags[at - 1] && !before!.title);
    const isSameSprite = hasNoTitle || before?.title === run.title;
    if (!last || !isSameSprite || frameNumbers[0]! < last.indices.length) {
      strips.push({ name, indices: [], tags: new Set(), isNumbered: numbers.length > 0 });
    }
    const strip = strips.at(-1)!;
    frameNumbers.forEach((number, step) => (strip.indices[number] = run.first + step));
    if (tag) strip.tags.add(tag);
  }
  return strips;
}

/** The sheet's sprites in order, each as a list of its layers. */
export function findSprites(names: string[], tags: Tag[], app = 'aseprite', version = ''): Strip[][] {
  const whole = [[{ name: '', indices: [...names.keys()], tags: new Set<Tag>(), isNumbered: false }]];
  // Other tools that write this format count through the whole sheet.
  if (!/aseprite|libresprite/i.test(app) || !names.length) return whole;
  const strips = findStrips(names, tags);
  const isMentioned = strips.some((strip) => strip.tags.size);
  const tellsNothing = !isMentioned && !strips[0]!.isNumbered && strips.length === names.length;
  const longest = Math.max(...strips.map(({ indices }) => indices.length));
  const countsThrough =
    tags.some(({ from }) => from >= longest) &&
    tags.every((tag, at) => tag.to < names.length && follows(tag, tags[at - 1] ?? tag));
  if (tellsNothing ? !EXTENSION.test(names[0]!) : !isMentioned && countsThrough) return whole;

  // Until 1.2.35, Aseprite left out the empty frames in its tags too.
  if (!isMentioned && /^1\.(1\.|2\.([12]?\d|3[0-4])\b|3-beta(\d|1[0-4])\b)/.test(version)) {
    for (const strip of strips) strip.indices = strip.indices.filter(() => true);
  }
  const sprites: Strip[][] = [];
  for (const strip of strips) {
    const other = sprites.at(-1)?.[0]!.name;
    if (LAYER.test(strip.name) && other?.replace(LAYER, '') === strip.name.replace(LAYER, ''))
      sprites.at(-1)!.push(strip);
    else sprites.push([strip]);
  }
  return sprites;
}

/** How unlikely each sign makes it that a tag is a sprite's. The last two are of all the sprite's tags together. */
const COSTS = { mentioned: -1000, sharesName: -8, noFrames: 4, pastTheEnd: 2, startLate: 2, reachTheEnd: -1 };
/** Keeps a long list of like tags from taking cubic time. */
const MAX_TAGS_PER_FRAME = 4;

const lastFrameOf = (layers: Strip[]): number => Math.max(...layers.map(({ indices }) => indices.length)) - 1;

const costOf = (tag: Tag, layers: Strip[]): number =>
  +layers.some((layer) => layer.tags.has(tag)) * COSTS.mentioned +
  +(findWords(`${tag.name}`, layers[0]!.name.replace(LAYER, '')) >= 0) * COSTS.sharesName +
  +!layers.some(({ indices }) => indices.slice(tag.from, tag.to + 1).some(() => true)) * COSTS.noFrames +
  +(tag.to > lastFrameOf(layers)) * COSTS.pastTheEnd;

/**
 * For each tag, the sprites that it can belong to: one, unless the file cannot tell. Tags are listed sprite by sprite,
 * so this finds the cheapest ways to divide their list among the sprites.
 */
export function findOwners(sprites: Strip[][], tags: Tag[]): Strip[][][] {
  const costs = sprites.map((layers) => tags.map((tag) => costOf(tag, layers)));

  /** Visits each stretch of the list that could be all the tags of a sprite. */
  function eachShare(sprite: number, visit: (start: number, end: number, cost: number) => void): void {
    const lastFrame = lastFrameOf(sprites[sprite]!);
    for (let start = 0; start <= tags.length; start++) {
      visit(start, start, 0);
      const limit = Math.min(tags.length, start + MAX_TAGS_PER_FRAME * (lastFrame + 1));
      for (
        let at = start, cost = 0, reach = 0;
        at < limit && (at === start || follows(tags[at]!, tags[at - 1]!));
        at++
      ) {
        cost += costs[sprite]![at]!;
        reach = Math.max(reach, tags[at]!.to);
        visit(
          start,
          at + 1,
          cost + +(tags[start]!.from > 0) * COSTS.startLate + +(reach >= lastFrame) * COSTS.reachTheEnd,
        );
      }
    }
  }

  // The least that the tags before a place cost among the sprites before one, and those from it among the rest.
  const table = (): number[][] =>
    Array.from({ length: sprites.length + 1 }, () => Array(tags.length + 1).fill(Infinity));
  const [before, after] = [table(), table()];
  before[0]![0] = after[sprites.length]![tags.length] = 0;
  for (let sprite = 0; sprite < sprites.length; sprite++) {
    const [known, next] = [before[sprite]!, before[sprite + 1]!];
    eachShare(sprite, (start, end, cost) => (next[end] = Math.min(next[end]!, known[start]! + cost)));
  }
  const least = before[sprites.length]![tags.length]!;
  // A list that was put in another order leaves only each tag's own signs.
  if (least === Infinity) {
    return tags.map((_, at) => {
      const cheapest = Math.min(...costs.map((row) => row[at]!));
      return sprites.filter((__, sprite) => costs[sprite]![at] === cheapest);
    });
  }

  const owners = tags.map(() => new Set<Strip[]>());
  for (let sprite = sprites.length - 1; sprite >= 0; sprite--) {
    const [known, next] = [after[sprite + 1]!, after[sprite]!];
    eachShare(sprite, (start, end, cost) => {
      next[start] = Math.min(next[start]!, cost + known[end]!);
      if (before[sprite]![start]! + cost + known[end]! !== least) return;
      for (let at = start; at < end; at++) owners[at]!.add(sprites[sprite]!);
    });
  }
  return owners.map((found) => [...found].reverse());
}

import type { ComponentChildren, VNode } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';

const BLOCK = 16;
/** A list of up to this many blocks is drawn whole, so that the browser's own search and screen readers get all of it. */
const WHOLE = 6;

interface BlockProps {
  /** What stands for its height until it has been drawn. */
  guess: number;
  pinned: boolean;
  startsNear: boolean;
  draw(this: void): ComponentChildren;
}

function Block({ guess, pinned, startsNear, draw }: BlockProps): VNode {
  const element = useRef<HTMLDivElement>(null);
  const height = useRef(0);
  const [near, setNear] = useState(startsNear);
  useEffect(() => {
    const block = element.current!;
    const follow = (entries: IntersectionObserverEntry[]): void => {
      const { isIntersecting, boundingClientRect } = entries.at(-1)!;
      if (block.hasChildNodes()) height.current = boundingClientRect.height;
      setNear(isIntersecting || block.contains(document.activeElement));
    };
    const observer = new IntersectionObserver(follow, { root: block.closest('.scroll'), rootMargin: '120px' });
    observer.observe(block);
    return () => observer.disconnect();
  }, []);
  const drawn = near || pinned;
  return (
    <div ref={element} style={drawn ? '' : `height: ${height.current || guess}px`}>
      {drawn && draw()}
    </div>
  );
}

interface LongListProps<T> {
  items: readonly T[];
  /** The item that must be drawn wherever it is, so that it can be scrolled to. */
  pin?: number;
  /** Of a row, in pixels. */
  usualHeight?: number;
  children(this: void, item: T, index: number): ComponentChildren;
}

/** Draws only the blocks of rows that are near the view of the `.scroll` round it. Rows may be of any height. */
export function LongList<T>({ items, pin = -1, usualHeight = 22, children }: LongListProps<T>): VNode {
  const count = Math.ceil(items.length / BLOCK);
  const blocks = Array.from({ length: count }, (_, block) => {
    const start = block * BLOCK;
    return (
      <Block
        key={block}
        guess={Math.min(BLOCK, items.length - start) * usualHeight}
        pinned={count <= WHOLE || block === Math.floor(pin / BLOCK)}
        startsNear={block < 2}
        draw={() => items.slice(start, start + BLOCK).map((item, index) => children(item, start + index))}
      />
    );
  });
  return <>{blocks}</>;
}

/** Unlike `scrollIntoView`, this moves the list alone, and not DevTools' own page round the panel. */
export function scrollToRow(row: Element): void {
  const list = row.closest('.scroll')!;
  const { top, bottom } = row.getBoundingClientRect();
  const view = list.getBoundingClientRect();
  if (top < view.top || bottom > view.bottom) list.scrollTop += top - view.top - view.height / 3;
}

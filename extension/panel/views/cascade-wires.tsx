import type { VNode } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import type { Parents } from '../model/paths.ts';

interface WiresProps {
  parents: Parents;
  lit: ReadonlySet<string> | undefined;
}

/** Where each node that can be seen in its column is, in the picture's own coordinates. */
function placesIn(picture: Element): Map<string, { left: number; right: number; y: number; isLeaf: boolean }> {
  const origin = picture.getBoundingClientRect();
  return new Map(
    [...picture.parentElement!.querySelectorAll('.scroll')].flatMap((column) => {
      const view = column.getBoundingClientRect();
      return [...column.querySelectorAll<HTMLElement>('[data-node]')].flatMap((node) => {
        const { left, right, top, height } = node.getBoundingClientRect();
        const y = top + Math.min(height / 2, 13);
        const place = { left: left - origin.left, right: right - origin.left, y: y - origin.top };
        const isLeaf = node.classList.contains('leaf');
        return y < view.top || y > view.bottom ? [] : [[node.dataset.node!, { ...place, isLeaf }] as const];
      });
    }),
  );
}

/** The lines from each node to the one that decided it. Those to cvars are too many, so they show only when lit. */
export function Wires({ parents, lit }: WiresProps): VNode {
  const picture = useRef<SVGSVGElement>(null);
  useLayoutEffect(() => {
    const svg = picture.current!;
    function draw(): void {
      const places = placesIn(svg);
      const curves = ['', ''];
      for (const [node, to] of places) {
        const from = places.get(parents.get(node) ?? '');
        const isLit = !!lit?.has(node);
        if (!from || (to.isLeaf && !isLit)) continue;
        const bend = Math.min(to.left, from.right + 40);
        const middle = (from.right + bend) / 2;
        curves[+isLit] += `M${from.right} ${from.y}C${middle} ${from.y} ${middle} ${to.y} ${bend} ${to.y}H${to.left}`;
      }
      curves.forEach((curve, index) => svg.children[index]!.setAttribute('d', curve));
    }
    // Lines follow the layout, which only the browser knows. Observing draws them for the first time, too.
    const observer = new ResizeObserver(draw);
    observer.observe(svg);
    svg.parentElement!.addEventListener('scroll', draw, true);
    return () => (observer.disconnect(), svg.parentElement?.removeEventListener('scroll', draw, true));
  });
  return (
    <svg class="wires" ref={picture} aria-hidden="true">
      <path />
      <path class="lit" />
    </svg>
  );
}

/** Where CSS gives a canvas no size, its pixels do. This lays it out as if it kept those that it has now. */
export function holdLayout(element: HTMLCanvasElement): () => void {
  const { style, clientWidth, clientHeight } = element;
  const { contain, containIntrinsicSize, width } = style;
  Object.assign(style, { contain: 'size', containIntrinsicSize: `${element.width}px ${element.height}px` });
  const moved = [element.clientWidth !== clientWidth, element.clientHeight !== clientHeight];
  if (!moved.includes(true)) return () => void Object.assign(style, { contain, containIntrinsicSize });

  // Before Safari 17 a contained canvas collapses. One side that CSS sets is enough for the other to follow.
  Object.assign(style, { contain, containIntrinsicSize });
  if (moved.includes(false)) return () => {};
  const held = (style.width = getComputedStyle(element).width);
  return () => {
    if (style.width === held) style.width = width;
  };
}

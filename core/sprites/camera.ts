export interface Point {
  x: number;
  y: number;
}

/** A view of the world, with y pointing down. It fills the viewport, whatever that measures in pixels. */
export class Camera {
  /** The point of the world at the centre of the view. */
  x = 0;
  y = 0;
  /** The size of the view, which is how much of the world it shows at a zoom of 1. */
  width = 0;
  height = 0;
  zoom = 1;
  /** Radians. The camera turns clockwise, so the world seems to turn the other way. */
  rotation = 0;
  /** Keeps the view and upright sprites on whole pixels of the viewport, so that pixel art does not shimmer. */
  snap = false;

  /** Starts with the world's origin in the top left corner. */
  constructor(width: number, height: number) {
    this.x = width / 2;
    this.y = height / 2;
    this.width = width;
    this.height = height;
  }

  /** Moves a point from the view, measured from its top left corner, into the world. */
  toWorld(point: Point): Point {
    const cos = Math.cos(this.rotation) / this.zoom;
    const sin = Math.sin(this.rotation) / this.zoom;
    const x = point.x - this.width / 2;
    const y = point.y - this.height / 2;
    point.x = this.x + x * cos - y * sin;
    point.y = this.y + x * sin + y * cos;
    return point;
  }

  /** Moves a point from the world into the view. */
  toView(point: Point): Point {
    const cos = Math.cos(this.rotation) * this.zoom;
    const sin = Math.sin(this.rotation) * this.zoom;
    const x = point.x - this.x;
    const y = point.y - this.y;
    point.x = this.width / 2 + x * cos + y * sin;
    point.y = this.height / 2 - x * sin + y * cos;
    return point;
  }
}

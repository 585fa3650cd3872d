import { Band, HALF_HEIGHT, HALF_WIDTH, RISE, ROWS_PER_BAND, TOP_LEVEL } from './land.ts';
import { buildMesh } from './mesh.ts';
import { placeProps, type Prop } from './props.ts';

const BAND_HEIGHT = ROWS_PER_BAND * HALF_HEIGHT;
/** How far outside the view a tile may start and still show: above it, and below it with a tree on a peak. */
const REACH_DOWN = 2 * HALF_HEIGHT;
const REACH_UP = TOP_LEVEL * RISE + 40;

/** The land in view, from back to front. It is built a thin band at a time, so that scrolling never drops a frame. */
export class Terrain {
  /** Another array whenever the bands change. */
  meshes: Float32Array[] = [];
  props: Prop[] = [];
  #bands = new Map<number, { mesh: Float32Array; props: Prop[] }>();
  #columns = 0;

  cover(top: number, bottom: number, halfWidth: number): void {
    const first = Math.floor((top - REACH_DOWN) / BAND_HEIGHT);
    const last = Math.floor((bottom + REACH_UP) / BAND_HEIGHT);
    const columns = Math.ceil(halfWidth / HALF_WIDTH);
    if (columns !== this.#columns) this.#bands.clear();
    const old = this.#bands;
    if (old.has(first) && old.has(last) && old.size === last - first + 1) return;

    this.#columns = columns;
    this.#bands = new Map();
    for (let index = first; index <= last; index++) {
      const band = new Band(index * ROWS_PER_BAND, columns);
      this.#bands.set(index, old.get(index) ?? { mesh: buildMesh(band), props: placeProps(band) });
    }
    const bands = [...this.#bands.values()];
    this.meshes = bands.map(({ mesh }) => mesh);
    this.props = bands.flatMap(({ props }) => props);
  }
}

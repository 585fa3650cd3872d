import { showBytes } from '../../core/kernel/support/index.ts';

const NOT_VISIBLE = 'not visible';

export type Row = [label: string, text: string];

/** `NaN` is a figure that cannot be seen, and `more` says that part of one cannot. */
function figure(value: number, text: string, more = false): string {
  if (!Number.isFinite(value) || (more && !value)) return NOT_VISIBLE;
  return more ? `${text}, more ${NOT_VISIBLE}` : text;
}

export const count = (value: number, more?: boolean): string => figure(value, String(Math.round(value)), more);

export const rate = (fps: number): string => figure(fps, fps.toFixed(fps > 0 && fps < 10 ? 1 : 0));

export const milliseconds = (value: number): string => figure(value, `${value.toFixed(value < 1 ? 2 : 1)} ms`);

export const bytes = (value: number, more?: boolean): string => figure(value, showBytes(value), more);

export const size = (width: number, height: number): string =>
  figure(width * height, `${Math.round(width)}×${Math.round(height)}`);

const MAX_ROWS = 40;
const MAX_DEPTH = 3;

/** The figures that a game publishes, with nested objects flattened: `breaks.layer`. */
export function rowsOf(figures: object, path: string[] = []): Row[] {
  const entries: [unknown, unknown][] = figures instanceof Map ? [...figures] : Object.entries(figures);
  const rows = entries.slice(0, MAX_ROWS).flatMap(([key, value]): Row[] => {
    const place = [...path, String(key)];
    if (typeof value === 'object' && value) return place.length < MAX_DEPTH ? rowsOf(value, place) : [];
    if (typeof value === 'function') return [];
    const text = typeof value === 'number' ? String(+value.toFixed(2)) : String(value as string).slice(0, 80);
    return [[place.join('.'), text]];
  });
  return rows.slice(0, MAX_ROWS);
}

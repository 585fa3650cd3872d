import type { Breakdown, Resource } from '../../../devtools/protocol/index.ts';
import { sum } from '../../../kernel/support/index.ts';
import type { Run } from '../compare.ts';

/** Something that is worth mending. */
export interface Finding {
  /** About how much of its figure the fix would save, from 0 to 1. Findings are ranked by it. */
  share: number;
  /** What is wrong, with its figure. */
  message: string;
  fix: string;
  /** The code or the ini entry that the fix speaks of. */
  code?: string;
}

export type Measured = Run & { breakdown: Breakdown };

/** One kind of finding. It gives nothing where there is too little to gain. */
export type Check = (run: Measured) => Finding | undefined;

export const MIB = 2 ** 20;

export const percent = (share: number): string => `${Math.round(share * 100)}%`;

export const bytesOf = (items: { bytes: number }[]): number => sum(items.map(({ bytes }) => bytes));
export const pixelsOf = (passes: Breakdown['passes']): number => sum(passes.map(({ width, height }) => width * height));
export const totalOf = (passes: Breakdown['passes'], figure: 'draws' | 'triangles'): number =>
  sum(passes.map((pass) => pass[figure]));

export const sidesOf = ({ size }: Resource): number[] => size.split(' ')[0]!.split('×').map(Number);

/** An ini entry for the run's own profile. */
export const entryFor = ({ profile }: Run, cvar: string, value: number): string =>
  `[${profile} DeviceProfile]\n+CVars=${cvar}=${value}`;

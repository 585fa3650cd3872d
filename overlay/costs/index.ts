export { measureCosts } from './measure.ts';
export type { GroupCost, LevelCost, Measured, MeasureOptions, PriceList, Progress } from './price-list.ts';

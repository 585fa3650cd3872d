export { measureCosts } from './measure.ts';
export type { Progress } from './price-list.ts';
export { subjectsOf } from './subjects.ts';
export { priceListText } from './text.ts';

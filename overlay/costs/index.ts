export { CANCELLED, measureCosts } from './measure.ts';
export type { PriceList, Progress } from './price-list.ts';
export { subjectsOf } from './subjects.ts';
export { priceListJson, priceListText } from './text.ts';

import type { GameLink } from '../../core/protocol.ts';
import type { MeasureOptions, PriceList } from './price-list.ts';

/** Steps each group through its levels on the running game, and restores every value however it ends. */
export function measureCosts(_link: GameLink, _options: MeasureOptions = {}): Promise<PriceList> {
  return Promise.reject(new Error('There is nothing to measure with yet.'));
}

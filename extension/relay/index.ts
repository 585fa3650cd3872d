export { isEnabled, patternOf } from './sites.ts';

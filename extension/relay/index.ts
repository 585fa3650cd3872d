export { isEnabled, patternOf, switchBuiltIn } from './sites.ts';

export * from './built-in.ts';
export { cvar, type CvarValue, type Declaration, type Declarations } from './declare.ts';
export { didYouMean, headingOf, isCvarName, keyOf, nearestNames, quoted } from './names.ts';
export { allowedValues, hasDecimalComma, parseIndex, parseNumber, parseValue, type KnownCvar } from './values.ts';

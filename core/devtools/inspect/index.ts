export { ask } from './ask.ts';
export * from './budgets.ts';
export { causesOf, describeEntry, describeFlags, describeVerdict, statesOf } from './describe.ts';
export { consoleEntriesOf, experimentsOf, standInsOf } from './experiments.ts';
export { describeUnapplied, unappliedIn } from './unapplied.ts';
export { summaryOf, tablesOf } from './breakdown.ts';

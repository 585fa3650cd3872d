export { ask } from './ask.ts';
export * from './budgets.ts';
export { causesOf, describeEntry, describeFlags, describeVerdict, layerTitle, statesOf, writerOf } from './describe.ts';
export { deviceReport, readReport, writeReport } from './device-report.ts';
export { emulationOf, SAMPLE_DEVICES } from './emulation.ts';
export { consoleEntriesOf, experimentsOf, standInsOf } from './experiments.ts';
export { alignRows, capitalised, counted, showBytes, someOf } from './text.ts';
export { unheededIn } from './unheeded.ts';
export {
  carryOut,
  describeSaved,
  editsAsIni,
  placesFor,
  planSave,
  profilesReached,
  reaches,
  UNSAVED,
  type PlannedValue,
  type Running,
  type SavePlan,
} from './save-plan.ts';

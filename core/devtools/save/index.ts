export { carryOut, describeEdits, describeSaved, diffOf } from './carry-out.ts';
export {
  editsAsIni,
  placesFor,
  planSave,
  profilesReached,
  reaches,
  UNSAVED,
  withoutMeasurement,
  type Picks,
  type PlannedValue,
  type Running,
  type SavePlan,
} from './save-plan.ts';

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

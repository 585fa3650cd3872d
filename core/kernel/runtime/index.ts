export type {
  AdapterExtension,
  Addition,
  Command,
  ConfigInput,
  Cvar,
  Extension,
  Scalability,
  ScalabilityOptions,
  TierInfo,
} from './api.ts';
export { choicesFrom, readLink, valuesOf } from './choices.ts';
export { RESOLUTION_LIMITS } from './limits.ts';
export { createListeners } from './listeners.ts';
export type { Logger } from './log.ts';
export { whyRefused } from './overrides.ts';
export type { Runtime } from './runtime.ts';
export { createScalability } from './scalability.ts';
export { fitScene, type CanvasSize, type SceneSize } from './scene-size.ts';
export { openWorkerStore, type SettingsStore } from './settings-store.ts';
export { deviceReport, REPORT_VERSION, REPORTED_LAYERS, writeReport } from './device-report.ts';
export { auditors, GUEST_ID, hasHiddenGame, isGuest, watchGames } from './registry.ts';
export * from './requests.ts';
export { sourcesOf } from './project.ts';

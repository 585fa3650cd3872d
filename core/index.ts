export type { ConfigFile, Diagnostic, Entry, Layer } from './config/index.ts';
export { cvar, type CvarValue, type Declaration, type Declarations, type Tier } from './cvars/index.ts';
export { readDeviceModel, type DeviceFacts, type Display, type Power } from './device/index.ts';
export type { Change, Emulation } from './protocol/index.ts';
export {
  createScalability,
  openWorkerStore,
  type Command,
  type ConfigInput,
  type Cvar,
  type Logger,
  type Scalability,
  type ScalabilityOptions,
  type SceneSize,
  type SettingsStore,
  type TierInfo,
} from './runtime/index.ts';

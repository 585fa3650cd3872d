export type { ConfigFile, Diagnostic, Entry, Layer } from './kernel/config/index.ts';
export { cvar, type CvarValue, type Declaration, type Declarations, type Tier } from './kernel/cvars/index.ts';
export { readDeviceModel, type DeviceFacts, type Display, type Power } from './kernel/device/index.ts';
export {
  createScalability,
  openWorkerStore,
  type Change,
  type Command,
  type ConfigInput,
  type Cvar,
  type Emulation,
  type Logger,
  type Scalability,
  type ScalabilityOptions,
  type SceneSize,
  type SettingsStore,
  type TierInfo,
} from './kernel/runtime/index.ts';

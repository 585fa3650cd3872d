import type { DeviceFacts } from '../device/facts.ts';

const android = (renderer: string, memory: number, width: number, height: number, pixelRatio: number): DeviceFacts => ({
  renderer,
  memory,
  handheld: true,
  platform: 'Android',
  display: { width, height, pixelRatio },
  power: 'battery',
});

const handheldConsole: DeviceFacts = {
  renderer: 'AMD Custom GPU 0405',
  memory: 16,
  handheld: true,
  platform: 'Linux',
  display: { width: 1280, height: 800, pixelRatio: 1 },
  power: 'battery',
};

/** The devices that `dp.Override` knows by name. */
export const SAMPLE_DEVICES = {
  LowPhone: android('PowerVR Rogue GE8320', 3, 720, 1600, 2),
  Flagship: android('Adreno (TM) 750', 12, 1440, 3120, 3.5),
  Tablet: android('Mali-G68 MC4', 8, 2304, 1440, 1.75),
  HandheldConsole: handheldConsole,
  HandheldConsoleDocked: { ...handheldConsole, display: { width: 1920, height: 1080, pixelRatio: 1 }, power: 'docked' },
} satisfies Record<string, DeviceFacts>;

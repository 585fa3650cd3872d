// What the extension does, with the probe's last frame left where a test can read it.
import { mountOverlay, openReportPort } from 'cvarcade/overlay';
import { installProbe } from '../../../overlay/probe/probe.ts';

const probe = installProbe();

/** Resolves to the sample of a frame in which `draw` ran. */
const sampleOf = (draw: () => void, wants = {}) =>
  new Promise((resolve) => {
    let hasDrawn = false;
    const stop = probe.watch((sample) => hasDrawn && (stop(), resolve({ ...sample })), wants);
    requestAnimationFrame(() => (draw(), (hasDrawn = true)));
  });

Object.assign(globalThis, { unmount: mountOverlay(), probe, sampleOf, openReportPort });

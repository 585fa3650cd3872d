export { causesOf, describeEntry, describeFlags, describeVerdict, layerTitle, statesOf, writerOf } from './describe.ts';
export { deviceReport, readReport } from './device-report.ts';
export { emulationOf, SAMPLE_DEVICES } from './emulation.ts';
export { alignRows, capitalised, counted } from './text.ts';

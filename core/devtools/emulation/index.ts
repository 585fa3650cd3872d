export { emulationOf, SAMPLE_DEVICES } from './emulation.ts';
export { readReport } from './read-report.ts';

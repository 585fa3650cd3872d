export { FrameClock } from './frame-clock.ts';
export { GpuTimer, QUERY_RESULT, queryMethodsOf, TIME_ELAPSED, type GpuClock } from './gpu-timer.ts';

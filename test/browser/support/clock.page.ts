export const frames: number[] = [];
export const work = { ms: 0 };

requestAnimationFrame(function loop(now) {
  frames.push(now);
  clock.spend(work.ms);
  requestAnimationFrame(loop);
});

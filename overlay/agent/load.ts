import { MAX_RESOURCES, type Load } from '../../core/devtools/protocol/index.ts';
import type { Runtime } from '../../core/kernel/runtime/index.ts';
import { figuresOf, installProbe, namedResources, nextFrames } from '../probe/index.ts';

/** What a game's next frame costs, and what holds its memory. What has not changed `since` is not looked into again. */
export async function readLoad(runtime: Runtime, since?: Load): Promise<Load> {
  const probe = installProbe();
  const [frame] = await nextFrames(probe, 1);
  const figures = !frame && since ? since.figures : figuresOf(frame ?? {}, probe, runtime);
  const resources = figures.memoryMiB === since?.figures.memoryMiB ? probe.resources() : await namedResources(probe);
  return { figures, resources: resources.slice(0, MAX_RESOURCES) };
}

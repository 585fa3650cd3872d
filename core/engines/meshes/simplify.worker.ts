import { MeshoptSimplifier } from 'meshoptimizer/simplifier';
import { messageOf } from '../../kernel/support/index.ts';
import type { Shape } from './shape.ts';
import { simplify } from './simplify.ts';

// A refusal to compile is reported with the first shape.
MeshoptSimplifier.ready.catch(() => {});

onmessage = ({ data }: MessageEvent<Shape>) => {
  simplify(data).then(
    (levels) => postMessage(levels, { transfer: [levels.indices.buffer] }),
    (error: unknown) => postMessage(messageOf(error)),
  );
};

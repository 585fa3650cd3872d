import type { Game, GameObjects } from 'phaser';
import type { Cvar, Extension } from '../../kernel/runtime/index.ts';
import { intercept } from '../../kernel/support/index.ts';
import {
  adapterCvars,
  attachTo,
  contextFeature,
  createTags,
  detailFeature,
  filterFeature,
  followLoop,
  hasFields,
  hold,
  Loans,
  particleFeature,
  reportUnsupported,
  undoAll,
  untagged,
  type Loop,
  type Quality,
  type Tag,
  type Undo,
} from '../kit/index.ts';
import { listen } from './listen.ts';
import { keepMatterInTime } from './matter.ts';
import { createParticles } from './particles.ts';
import { governCanvas } from './canvas.ts';

/** The adapter's cvars and default levels. Export it from the game's cvars module, so that the checker knows them. */
export const phaserCvars = adapterCvars(
  'cvarcade/phaser',
  contextFeature,
  detailFeature,
  particleFeature,
  filterFeature,
);

/** A filter of Phaser 4, or an FX controller or a post pipeline of Phaser 3. */
export interface Filter {
  active: boolean;
}

type Drawable = Pick<GameObjects.GameObject, 'willRender'>;

export interface PhaserAdapter extends Extension<typeof phaserCvars.cvars> {
  /** Draws an object, a container or a layer only from this `r.DetailMode` up, and no higher than `max`. Returns it. */
  detail: Tag<Drawable>;
  /** Runs the filter only from this `r.FilterQuality` up, and no higher than `max`. Returns it. */
  filter: Tag<Filter>;
  /** Exempts an emitter from `r.ParticleDensity`. Returns it. */
  keepParticles<Emitter extends object>(this: void, emitter: Emitter): Emitter;
}

/** Makes each step a frame, and holds the loop to `t.MaxFPS`, whether animation frames or timers drive it. */
function paceSteps(quality: Quality, loop: Loop, game: Game, maxFps: Cvar<number>): Undo {
  const { frames } = quality;
  const limits = game.loop as unknown as { _target: number; _min: number };
  const loans = new Loans();
  const hasLimits = hasFields(quality, "Keeping the game's delta true under a cap", limits, '_target', '_min');
  const beginMatter = keepMatterInTime(quality, game, loans);
  const waitOf = (): number => maxFps.value && 1000 / maxFps.value;
  let endMatter: Undo | undefined;

  const paced = (step: FrameRequestCallback) => (now: number) =>
    loop.runTurn(now, () => {
      // Phaser cuts a long delta short, so that a stall does not throw the game forward. The cap's wait is no stall.
      if (hasLimits) {
        loans.lend(limits, '_target', limits._target + waitOf());
        loans.lend(limits, '_min', limits._min + waitOf());
      }
      try {
        step(now);
      } finally {
        endMatter?.();
        endMatter = undefined;
        loans.takeBack();
      }
    });

  return undoAll(
    hold(game.loop.raf, 'callback', paced),
    // The game may have a limit of its own, so only an event tells that a step has come.
    listen(game, 'prestep', frames.begin),
    listen(game, 'step', (time: number) => (endMatter = waitOf() ? beginMatter(time, waitOf()) : undefined)),
    listen(game, 'postrender', frames.end),
  );
}

/** In Phaser 3 a post effect runs whatever its controller says, and only its pipeline can be switched off. */
function switchOf(filter: Filter): Filter {
  const { gameObject } = filter as { gameObject?: { postPipelines?: (Filter & { controller?: Filter })[] } };
  return gameObject?.postPipelines?.find(({ controller }) => controller === filter) ?? filter;
}

/** Scales a game, booted or not, until `dispose()` or until it is destroyed. */
export function attachPhaser(quality: Quality, game: Game): PhaserAdapter {
  return attachTo(quality, game, phaserCvars, (extension, detach) => {
    // A game does not tell its version. This method came with 3.60, as today's emitters and effects did.
    if (!game.loop?.stepLimitFPS) {
      reportUnsupported(quality, 'This version of Phaser', 'Phaser 3.60');
      return { detail: untagged, filter: untagged, keepParticles: untagged, dispose() {} };
    }

    const { cvar } = extension;
    const loop = followLoop(quality);
    const loans = new Loans();
    const particles = createParticles(quality, cvar('r.ParticleDensity'), loans);
    let isDrawing = false;
    const filters = createTags(cvar('r.FilterQuality'), (filter: Filter) =>
      hold(switchOf(filter), 'active', (own) => own && !isDrawing),
    );
    // Input asks the same question, and must get the game's answer.
    const details = createTags(cvar('r.DetailMode'), (object: Drawable) =>
      intercept(object, 'willRender', (willRender, camera) => !isDrawing && willRender(camera)),
    );
    const canvas = governCanvas(quality, extension, loop, game);

    return {
      detail: details.tag,
      filter: filters.tag,
      keepParticles: particles.keep,
      // Emitters come and go with play, so the density always counts.
      uses: { ...canvas.uses, 'r.DetailMode': details.hasAny, 'r.FilterQuality': filters.hasAny },
      dispose: undoAll(
        paceSteps(quality, loop, game, cvar('t.MaxFPS')),
        intercept(game.scene, 'render', (render, renderer) => {
          isDrawing = true;
          try {
            for (const scene of game.scene.scenes) particles.thin(scene);
            render(renderer);
          } finally {
            isDrawing = false;
            loans.takeBack();
          }
        }),
        listen(game, 'destroy', detach),
        canvas.dispose,
        details.dispose,
        filters.dispose,
        particles.dispose,
        loop.dispose,
      ),
    };
  });
}

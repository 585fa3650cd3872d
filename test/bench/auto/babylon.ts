import { NullEngine } from '@babylonjs/core/Engines/nullEngine.js';
import { Logger } from '@babylonjs/core/Misc/logger.js';
import { SceneOptimizer, SceneOptimizerOptions } from '@babylonjs/core/Misc/sceneOptimizer.js';
import { Scene } from '@babylonjs/core/scene.js';
import { TIERS } from '../../../core/cvars/built-in.ts';
import type { Controller } from './simulate.ts';

Logger.LogLevels = Logger.NoneLogLevel;

/**
 * Babylon.js's optimizer at its defaults (60 fps, a look every two seconds), with the governor's knobs in the order of
 * its own presets: features, then textures and limits, then resolution. It stops for good once it meets its target,
 * so it is restarted each time, to give it a chance against later loads.
 */
export const sceneOptimizer: Controller = (quality) => {
  const engine = new NullEngine();
  const scene = new Scene(engine);
  const options = new SceneOptimizerOptions();
  const valueOf = (name: string) => quality.cvar(name).value as number;
  const write = (values: Record<string, number | string>) =>
    void quality.link.send({ type: 'write', layer: 'auto', values });
  const groups = quality.link
    .snapshot()
    .cvars.map(({ name }) => name)
    .filter((name) => name.startsWith('sg.') && name !== 'sg.ResolutionQuality');

  /** Steps down by one, and says whether that was the last step. */
  const stepDown = (read: () => number, least: number, step: number, apply: (value: number) => void) => () => {
    const value = Math.max(least, read() - step);
    apply(value);
    return value === least;
  };
  const steps = [
    stepDown(
      () => valueOf(groups[0]!),
      0,
      1,
      (level) => write(Object.fromEntries(groups.map((name) => [name, level]))),
    ),
    stepDown(
      () => TIERS.indexOf(quality.tier().tier),
      0,
      1,
      (tier) => write({ 'r.QualityTier': TIERS[tier]! }),
    ),
    stepDown(
      () => valueOf('r.ScreenPercentage'),
      50,
      10,
      (percentage) => write({ 'r.ScreenPercentage': percentage }),
    ),
  ];
  for (const step of steps) options.addCustomOptimization(step, () => 'A step down');

  const optimizer = new SceneOptimizer(scene, options);
  optimizer.onSuccessObservable.add(() => optimizer.start());
  optimizer.start();
  return {
    onFrame() {
      engine.beginFrame();
      engine.endFrame();
    },
    dispose: () => engine.dispose(),
  };
};

// Puts a cvar on a tuning panel that a game already has. Neither library is imported: each is known by its shape.
import { findCvar, levelValues } from '../../kernel/config/index.ts';
import type { CvarValue, Declarations } from '../../kernel/cvars/index.ts';
import type { Cvar, Scalability } from '../../kernel/runtime/index.ts';

interface LilController {
  name(name: string): unknown;
  disable(): unknown;
  updateDisplay(): unknown;
  destroy(): void;
}

interface TweakpaneBinding {
  refresh(): void;
  dispose(): void;
}

/** A lil-gui `GUI`, a Tweakpane 4 `Pane`, or a folder of either. */
export type Gui = { add(...args: never[]): unknown } | { addBinding(...args: never[]): unknown };

type Model = { value: CvarValue };
type Limits = { min?: number; max?: number; step?: number; values?: readonly CvarValue[]; disabled?: boolean };
type Control = { refresh(): unknown; remove(): void };

function addControl(gui: Gui, model: Model, label: string, { values, disabled, ...range }: Limits): Control {
  if ('addBinding' in gui) {
    const options = values?.map((value) => ({ text: `${value}`, value }));
    const args = [model, 'value', { label, disabled, ...(options ? { options } : range) }];
    const binding = gui.addBinding(...(args as never[])) as TweakpaneBinding;
    return { refresh: () => binding.refresh(), remove: () => binding.dispose() };
  }
  const args = [model, 'value', ...(values ? [values] : [range.min, range.max, range.step])];
  const controller = gui.add(...(args as never[])) as LilController;
  controller.name(label);
  if (disabled) controller.disable();
  return { refresh: () => controller.updateDisplay(), remove: () => controller.destroy() };
}

/**
 * Adds a control that sets the cvar, as `cvar.set()` does, and follows whatever else moves it. Returns how to remove
 * the control.
 */
export function bindCvar<D extends Declarations>(
  gui: Gui,
  quality: Scalability<D>,
  name: Parameters<Scalability<D>['cvar']>[0],
): () => void {
  const handle = quality.cvar(name) as unknown as Cvar;
  const config = quality.runtime.config();
  const { type, min, max, values, readOnly } = findCvar(config.catalog, handle.name)!.declaration!;
  const group = config.groups.get(handle.name);
  let shown = handle.value;
  let isRefreshing = false;

  // The control shows what was entered until the next apply, and then what came of it.
  const model: Model = {
    get value() {
      return shown;
    },
    set value(entered) {
      // Tweakpane writes back what it has just read, which would pin the value.
      if (isRefreshing) return;
      handle.set(entered);
      shown = entered;
      // Setting the same value again asks for no apply, though it may still be outranked.
      quality.runtime.frames.requestApply();
    },
  };
  const control = addControl(gui, model, handle.name, {
    min,
    max,
    step: type === 'int' ? 1 : undefined,
    values: group?.levels.size ? levelValues(group) : values,
    disabled: !!readOnly,
  });

  const unlisten = quality.onApply(() => {
    if (shown === handle.value) return;
    shown = handle.value;
    isRefreshing = true;
    control.refresh();
    isRefreshing = false;
  });
  return () => {
    unlisten();
    control.remove();
  };
}

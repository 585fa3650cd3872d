export type CvarValue = number | boolean | string;

export interface CvarOptions {
  help?: string;
  /** The player may choose it: it appears in the menu, is saved, and a link can set it. */
  player?: boolean;
  /** Outside development, only the game's own code and config write it. */
  cheat?: boolean;
  /** Only the config sets it. */
  readOnly?: boolean;
  /** The running game keeps the value that it started with. */
  restart?: boolean;
}

export interface RangeOptions extends CvarOptions {
  min?: number;
  max?: number;
}

export interface Declaration<T extends CvarValue = CvarValue> extends RangeOptions {
  /** `level` is the type of the `sg.` cvars, which the config declares. */
  type: 'int' | 'float' | 'bool' | 'string' | 'enum' | 'level';
  default: T;
  values?: readonly string[];
  /** What `sg.ResolutionQuality` takes besides its levels. */
  percentages?: { min: number; max: number };
}

export type Declarations = Record<string, Declaration>;

const declaring =
  <T extends CvarValue, Options extends CvarOptions>(type: Declaration['type']) =>
  (initial: T, options?: Options): Declaration<T> => ({ ...options, type, default: initial });

/** Declares a cvar by its type, default and options. */
export const cvar = {
  int: declaring<number, RangeOptions>('int'),
  float: declaring<number, RangeOptions>('float'),
  bool: declaring<boolean, CvarOptions>('bool'),
  string: declaring<string, CvarOptions>('string'),
  enum: declaring('enum') as <const T extends string>(
    initial: NoInfer<T>,
    options: CvarOptions & { values: readonly T[] },
  ) => Declaration<T>,
};

// The game's own data, as it arrives from an agent.
import * as v from 'valibot';
import { LAYERS, RUNTIME_LAYERS, type Compare } from '../../kernel/config/index.ts';
import { TIERS, type CvarValue } from '../../kernel/cvars/index.ts';

export const text = v.string();
export const count = v.number();
const isValue = (data: unknown): boolean =>
  typeof data === 'number' || typeof data === 'string' || typeof data === 'boolean';
export const value = v.custom<CvarValue>(isValue);

const maybeText = v.optional(text);
const maybeNumber = v.optional(v.number());
const flag = v.optional(v.boolean());
const tier = v.picklist(TIERS);
const place = { file: text, line: count };

/** JSON writes an infinite bound as null. */
const bound = v.optional(
  v.pipe(
    v.nullable(v.number()),
    v.transform((number) => number ?? undefined),
  ),
);

const declaration = v.object({
  type: v.picklist(['int', 'float', 'bool', 'string', 'enum', 'level']),
  default: value,
  values: v.optional(v.array(text)),
  min: bound,
  max: bound,
  help: maybeText,
  player: flag,
  cheat: flag,
  readOnly: flag,
  restart: flag,
});

export const setup = v.object({
  cvars: v.record(text, declaration),
  files: v.array(v.object({ name: text, text })),
  settings: v.record(text, value),
  adapterFiles: count,
  development: v.boolean(),
  commands: v.array(v.object({ name: text, help: maybeText })),
});

export const origin = v.object({
  layer: v.picklist(LAYERS),
  source: text,
  file: maybeText,
  via: maybeText,
  reason: maybeText,
});
export const entry = v.object({ ...origin.entries, name: text, value, line: maybeNumber });

export type PackedCvar = [
  nameIndex: number,
  value: CvarValue | null,
  stack: [value: CvarValue, origin: number, line: number][],
];

const isPackedEntry = (data: unknown): boolean =>
  Array.isArray(data) && isValue(data[0]) && typeof data[1] === 'number' && typeof data[2] === 'number';

/** One change of profile can bring thousands, which nested schemas would each copy. */
export const packedCvar = v.custom<PackedCvar>((data) => {
  const [place, current, stack] = Array.isArray(data) ? (data as unknown[]) : [];
  return (
    typeof place === 'number' &&
    (current === null || isValue(current)) &&
    Array.isArray(stack) &&
    stack.every(isPackedEntry)
  );
});

const display = v.optional(v.object({ width: v.number(), height: v.number(), pixelRatio: maybeNumber }));
const power = v.optional(v.picklist(['docked', 'battery']));

const device = v.object({
  renderer: maybeText,
  maxTexture: maybeNumber,
  handheld: flag,
  model: maybeText,
  memory: maybeNumber,
  deviceMemory: maybeNumber,
  userAgent: maybeText,
  platform: maybeText,
  display,
  power,
});

const compare = v.custom<Compare>((data) => typeof data === 'string');

export const faults = v.array(
  v.object({ ...place, severity: v.picklist(['error', 'warning']), code: text, message: text }),
);

const selection = v.object({
  own: v.object({ tier, confidence: v.picklist(['known', 'inferred', 'masked', 'unknown']), reason: text }),
  handheld: v.boolean(),
  rules: v.array(
    v.object({
      ...place,
      profile: text,
      outcome: v.picklist(['matched', 'failed', 'skipped']),
      tried: v.array(v.object({ source: text, compare, text, fact: maybeText })),
    }),
  ),
  profile: text,
  chain: v.array(text),
  variants: v.array(text),
  faults,
});

const values = v.record(text, value);
const standIn = v.optional(values);
const emulation = v.object({
  name: text,
  device: v.optional(device),
  profile: maybeText,
  state: maybeText,
  auto: standIn,
  player: standIn,
  url: standIn,
  code: standIn,
  console: standIn,
});

/** A snapshot without its cvars. */
export const overview = v.object({
  tier,
  situation: v.object({ device, tier: v.optional(tier), profile: maybeText, state: maybeText }),
  overrides: v.array(v.object({ layer: v.picklist(RUNTIME_LAYERS), name: text, value, reason: maybeText })),
  selection,
  forced: v.object({ state: maybeText, display, power }),
  emulating: maybeText,
  emulation: v.optional(emulation),
  resets: count,
  typed: values,
  saved: values,
  forgotten: values,
  refused: faults,
});

const measured = v.object({ value: v.number(), noise: v.number() });

const levelCost = v.object({
  level: count,
  label: text,
  time: measured,
  cpu: v.optional(measured),
  gpu: v.optional(measured),
  draws: v.optional(measured),
  memory: v.optional(measured),
  step: v.optional(v.object({ ...measured.entries, withinNoise: v.boolean() })),
});

const groupCost = v.object({ name: text, current: count, levels: v.array(levelCost), notes: v.array(text) });

/** The state of the price list: being measured, measured, or failed. */
export const costs = v.object({
  progress: v.optional(v.object({ done: count, total: count, label: text })),
  prices: v.optional(v.object({ basis: text, groups: v.array(groupCost) })),
  error: maybeText,
});

export type Origin = v.InferOutput<typeof origin>;
export type Costs = v.InferOutput<typeof costs>;
export type GroupCost = v.InferOutput<typeof groupCost>;

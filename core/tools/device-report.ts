// A player's device and choices as one line of JSON: written in their game, and read in the developer's tools.
import { quoted, type CvarValue } from '../cvars/index.ts';
import type { Emulation, Snapshot } from '../protocol/index.ts';
import { choicesFrom, valuesOf, type Runtime } from '../runtime/index.ts';
import { isRecord } from '../support/index.ts';
import { beforeMail } from './mail.ts';

const REPORT_VERSION = 1;

const LAYERS = ['auto', 'player', 'url', 'code', 'console'] as const;

/** From the times at which frames began. The median is not moved by a pause, as a mean would be. */
function frameFigures(starts: number[]): object | undefined {
  const intervals = starts.slice(1).map((start, index) => start - starts[index]!);
  intervals.sort((a, b) => a - b);
  const at = (share: number): number => +intervals[Math.floor(share * (intervals.length - 1))]!.toFixed(1);
  return intervals.length ? { count: intervals.length, medianMs: at(0.5), p95Ms: at(0.95), worstMs: at(1) } : undefined;
}

export function writeReport(game: string, snapshot: Omit<Snapshot, 'cvars'>, frameStarts: number[]): string {
  const { situation, selection, tier, overrides } = snapshot;
  const layers = LAYERS.map((layer) => [layer, valuesOf(overrides.filter((one) => one.layer === layer))]);
  return JSON.stringify({
    version: REPORT_VERSION,
    game,
    summary: `${selection.profile} at ${tier}: ${selection.own.reason}`,
    ...situation,
    tier,
    detectedTier: selection.own.tier,
    confidence: selection.own.confidence,
    frames: frameFigures(frameStarts),
    ...Object.fromEntries(layers),
  });
}

/** One line of JSON from which `dp.Override` reproduces what a player saw: the device, the state, and all that was set. */
export const deviceReport = ({ runtime }: { runtime: Runtime }): string =>
  writeReport(runtime.id, runtime.snapshot(), runtime.frames.starts());

const isSize = (fact: unknown): boolean => typeof fact === 'number' && fact > 0;

function isSoundFact([name, fact]: [string, unknown]): boolean {
  if (name === 'display') return isRecord(fact) && [fact.width, fact.height, fact.pixelRatio ?? 1].every(isSize);
  if (name === 'power') return fact === 'docked' || fact === 'battery';
  if (/^(memory|deviceMemory|maxTexture)$/.test(name)) return typeof fact === 'number';
  return typeof fact === (name === 'handheld' ? 'boolean' : 'string');
}

function parse(text: string): Record<string, unknown> {
  // It may come with the quotes or the code fence of the message that carried it.
  const json = text.slice(text.indexOf('{'), text.lastIndexOf('}') + 1);
  for (const candidate of [json, beforeMail(json)]) {
    try {
      return JSON.parse(candidate) as Record<string, unknown>;
    } catch {
      continue;
    }
  }
  throw new Error('The device report is not valid JSON. Was all of it pasted?');
}

const layerOf = (data: unknown): Record<string, CvarValue> => valuesOf(choicesFrom(data).values());

/** Throws, with the cause, when the text is not a device report that this game can use. */
export function readReport(text: string, gameId: string): Emulation {
  const report = parse(text);
  const { version, game, device, profile, state } = report;
  if (Number(version) > REPORT_VERSION) throw new Error('The device report is of a newer version than this one reads.');
  if (version !== REPORT_VERSION || !isRecord(device)) throw new Error('That is not a device report.');
  if (game !== gameId) throw new Error(`The device report is from another game, ${quoted(String(game))}.`);
  const faulty = Object.entries(device).find((fact) => !isSoundFact(fact));
  if (faulty) throw new Error(`The device report has a faulty ${quoted(faulty[0])}.`);
  return {
    name: 'a device report',
    device,
    profile: typeof profile === 'string' ? profile : undefined,
    state: typeof state === 'string' ? state : '',
    ...Object.fromEntries(LAYERS.filter((layer) => layer in report).map((layer) => [layer, layerOf(report[layer])])),
  };
}

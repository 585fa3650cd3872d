// A player's device and choices as one line of JSON: written in their game, and read in the developer's tools.
import { quoted, type CvarValue } from '../cvars/index.ts';
import type { Emulation } from '../protocol/index.ts';
import { choicesFrom, valuesOf, type Runtime } from '../runtime/index.ts';
import { isRecord } from '../support/index.ts';

const REPORT_VERSION = 1;

/** One line of JSON from which `dp.Override` reproduces a player's settings: the device, and what was chosen on it. */
export function deviceReport({ runtime }: { runtime: Pick<Runtime, 'id' | 'snapshot'> }): string {
  const { situation, selection, tier, overrides } = runtime.snapshot();
  const layers = ['auto', 'player', 'url'].map((layer) => [
    layer,
    valuesOf(overrides.filter((one) => one.layer === layer)),
  ]);
  const summary = `${selection.profile} at ${tier}: ${selection.own.reason}`;
  return JSON.stringify({
    version: REPORT_VERSION,
    game: runtime.id,
    summary,
    ...situation,
    ...Object.fromEntries(layers),
  });
}

const isSize = (fact: unknown): boolean => typeof fact === 'number' && fact > 0;

function isSoundFact([name, fact]: [string, unknown]): boolean {
  if (name === 'display') return isRecord(fact) && [fact.width, fact.height, fact.pixelRatio ?? 1].every(isSize);
  if (name === 'power') return fact === 'docked' || fact === 'battery';
  if (/^(memory|deviceMemory|maxTexture)$/.test(name)) return typeof fact === 'number';
  return typeof fact === (name === 'handheld' ? 'boolean' : 'string');
}

function parse(text: string): Record<string, unknown> {
  try {
    // It may come with the quotes or the code fence of the message that carried it.
    return JSON.parse(text.slice(text.indexOf('{'), text.lastIndexOf('}') + 1)) as Record<string, unknown>;
  } catch {
    throw new Error('The device report is not valid JSON. Was all of it pasted?');
  }
}

const layerOf = (data: unknown): Record<string, CvarValue> => valuesOf(choicesFrom(data).values());

/** Throws, with the cause, when the text is not a device report that this game can use. */
export function readReport(text: string, gameId: string): Emulation {
  const { version, game, device, profile, auto, player, url } = parse(text);
  if (Number(version) > REPORT_VERSION) throw new Error('The device report is of a newer version than this one reads.');
  if (version !== REPORT_VERSION || !isRecord(device)) throw new Error('That is not a device report.');
  if (game !== gameId) throw new Error(`The device report is from another game, ${quoted(String(game))}.`);
  const faulty = Object.entries(device).find((fact) => !isSoundFact(fact));
  if (faulty) throw new Error(`The device report has a faulty ${quoted(faulty[0])}.`);
  return {
    name: 'a device report',
    device,
    profile: typeof profile === 'string' ? profile : undefined,
    auto: layerOf(auto),
    player: layerOf(player),
    url: layerOf(url),
  };
}

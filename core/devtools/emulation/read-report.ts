import { quoted, type CvarValue } from '../../kernel/cvars/index.ts';
import { choicesFrom, REPORT_VERSION, REPORTED_LAYERS, valuesOf, type Emulation } from '../../kernel/runtime/index.ts';
import { isRecord } from '../../kernel/support/index.ts';
import { beforeMail } from './mail.ts';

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
    ...Object.fromEntries(
      REPORTED_LAYERS.filter((layer) => layer in report).map((layer) => [layer, layerOf(report[layer])]),
    ),
  };
}

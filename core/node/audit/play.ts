// Plays the game on one device until it is steady, and takes its figures and its picture.
import { budgetsOf, describeUnapplied, peakOf, type Figures } from '../../devtools/inspect/index.ts';
import type { AuditReading, Breakdown, Resource, Skipping } from '../../devtools/protocol/index.ts';
import { compile, type Budget, type Config } from '../../kernel/config/index.ts';
import type { CvarValue, Tier } from '../../kernel/cvars/index.ts';
import { sum } from '../../kernel/support/index.ts';
import type { Action } from './actions.ts';
import type { Device } from './devices.ts';
import { decode, isBlank } from './likeness.ts';
import { Player } from './player.ts';
import { cluesFrom, viewOf, type Download, type Visit } from './visit.ts';

/** One page, played once. */
export interface Take {
  device: Device;
  /** The game's id, or else the page's title. */
  id: string;
  /** Whose cvarcade scaled it: none where the page has no core and none could be lent. */
  core?: 'own' | 'lent';
  config?: Config;
  /** The one that the game chose, which for a sample device is not its name. */
  profile?: string;
  tier?: Tier;
  state?: string;
  /** Whether it drew, or at least cleared, a frame. */
  drew: boolean;
  figures: Figures & { megapixelsOfAllPasses: number | null };
  budgets: Budget[];
  values: Map<string, CvarValue | undefined>;
  breakdown?: Breakdown;
  resources: Resource[];
  downloads: Download[];
  /** PNGs: of the whole screen, and of the game's canvas with nothing over it. */
  screenshot?: Uint8Array;
  canvas?: Uint8Array;
  cues: number[];
  /** What fails it, besides its budgets. */
  faults: string[];
  notes: string[];
  /** Why it may not have drawn, to end a message with. */
  clues: string;
}

export interface Direction {
  actions: Action[];
  skipping: Skipping;
  /** Those of another take, which this one is only to be compared with. */
  cues?: number[];
}

const MAX_ERRORS = 5;
/** A frame with fewer triangles, in a game that has fetched more bytes or files of pictures and models, is hardly its play. */
const BARE_FRAME = { triangles: 20, bytes: 2 ** 20, files: 8 };

const SHOT = { captureBeyondViewport: false, optimizeForSpeed: true };

async function shootCanvas({ visit: { page }, game }: Player): Promise<Uint8Array | undefined> {
  const canvas = (await game.evaluateHandle(() => cvarcadeAudit.isolateCanvas())).asElement();
  const view = await viewOf(page);
  const box = (await canvas?.boundingBox()) ?? { x: 0, y: 0, width: view.width, height: view.height };
  // A box is measured from the view, and a clip from the page. The canvas's edge may be blended with what is behind it.
  const [left, top] = [box.x + view.pageLeft, box.y + view.pageTop];
  const [x, y] = [Math.max(0, left) + 2, Math.max(0, top) + 2];
  const clip = { x, y, width: left + box.width - 2 - x, height: top + box.height - 2 - y, scale: view.scale };
  if (Math.min(clip.width, clip.height) * view.scale < 1) return undefined;
  const isInView =
    x >= view.pageLeft &&
    y >= view.pageTop &&
    x + clip.width <= view.pageLeft + view.width &&
    y + clip.height <= view.pageTop + view.height;
  return page.screenshot({ ...SHOT, clip, captureBeyondViewport: !isInView });
}

function whyNotPlay(
  prompt: string | undefined,
  { triangles, drawCalls }: Figures,
  downloads: Download[],
): string | undefined {
  if (prompt) return `it says "${prompt}"`;
  const assets = downloads.filter(({ type }) => /^(image|model)\//.test(type));
  const hasMore = assets.length > BARE_FRAME.files || sum(assets.map(({ bytes }) => bytes)) > BARE_FRAME.bytes;
  const isBare = !!drawCalls && triangles! < BARE_FRAME.triangles && hasMore;
  return isBare ? `it draws only ${triangles} triangles` : undefined;
}

function faultsOf({ hasLostContext }: AuditReading, drew: boolean, canvas: Uint8Array | undefined): string[] {
  if (hasLostContext) return ['The game has lost its graphics context, and has not got it back.'];
  if (!drew) return ['The picture is blank: the game drew nothing.'];
  return canvas && isBlank(decode(canvas))
    ? ['The picture is blank: the canvas is all one colour. If the game is between scenes, use --wait.']
    : [];
}

/** The game's config, once its adapters have had time to add theirs. */
export async function readConfig(visit: Visit): Promise<Config | undefined> {
  const player = new Player(visit);
  await player.settle();
  const { game } = await player.game.evaluate(() => cvarcadeAudit.read());
  return game && compile(game.setup);
}

/** How to play again: with less skipping, or with no core lent to a game that has turned out to have its own. */
export type Retake = Skipping | 'unlent';

/** Gives no take if this one left out a draw that mattered, or was not the game as its players get it. */
export async function play(
  visit: Visit,
  device: Device,
  { actions, skipping, cues }: Direction,
): Promise<Take | Retake> {
  const player = new Player(visit, cues);
  for (const action of actions) await action(player);
  const isSteady = await player.settle();
  await player.expose(skipping);
  if (player.safeSkipping !== skipping) return player.safeSkipping;

  const reading = await player.game.evaluate(() => (cvarcadeAudit.hideTools(), cvarcadeAudit.read()));
  if (reading.wasLentFirst) return 'unlent';
  const screenshot = cues ? undefined : await visit.page.screenshot(SHOT);
  const canvas = await shootCanvas(player);
  const thrown = [...visit.errors].slice(0, MAX_ERRORS).map((error) => `The page threw: ${error}`);
  const downloads = await visit.downloads();
  const { frames, breakdown } = await player.measure();
  const drew = frames.length > 0;
  const allPasses = Math.max(...frames.map((frame) => frame.megapixelsOfAllPasses ?? 0), 0);
  const figures = { ...peakOf(frames), megapixelsOfAllPasses: allPasses || null };

  const notes = [...visit.missing].slice(0, MAX_ERRORS).map((request) => `Could not load ${request}.`);
  const sign = whyNotPlay(reading.prompt, figures, downloads);
  if (sign)
    notes.push(`This looks like a title or loading screen: ${sign}. To reach play, use --click, --script or --wait.`);
  if (!isSteady) notes.push('The game did not settle, so the figures are of its last frames.');

  const { game } = reading;
  if (game?.isLent) notes.push(...describeUnapplied(reading.unapplied));
  const config = game && compile(game.setup);
  return {
    device,
    id: game && !game.isLent ? game.id : reading.title || visit.page.url(),
    core: game && (game.isLent ? 'lent' : 'own'),
    config,
    profile: game?.snapshot.selection.profile,
    tier: game?.snapshot.tier,
    state: game?.snapshot.situation.state,
    drew,
    figures,
    budgets: game ? budgetsOf(config!, game.snapshot) : [],
    values: new Map(game?.snapshot.cvars.map(({ name, value }) => [name, value])),
    breakdown,
    resources: reading.resources,
    downloads,
    screenshot,
    canvas,
    cues: player.cues,
    faults: [...thrown, ...(cues ? [] : faultsOf(reading, drew, canvas))],
    notes,
    clues: drew ? '' : (await player.describeButtons()) + cluesFrom(visit),
  };
}

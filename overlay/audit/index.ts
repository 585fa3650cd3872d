// The page's side of `cvarcade audit`. It is built as a script of its own, which runs before the page's.
import type { AuditFrame, AuditPage } from '../../core/devtools/protocol/index.ts';
import {
  auditors,
  hasHiddenGame,
  isGuest,
  watchGames,
  type Request,
  type Runtime,
} from '../../core/kernel/runtime/index.ts';
import { isCompatible, PROTOCOL_VERSION } from '../../core/kernel/support/index.ts';
import { createInterpreter, shellBeside } from '../console/index.ts';
import { figuresOf, installProbe, observe, prototypeOf, type Probe } from '../probe/index.ts';
import { hideTools, isBlank, isolate } from './picture.ts';
import { seedRandom, takeOverTime, type Time } from './time.ts';

const met = new Set<Runtime>();
const frames: AuditFrame[] = [];
let published: Runtime[] = [];
let hidden: Runtime | undefined;
let usesWebGpu = false;
let probe: Probe;
let time: Time;
let stopLearning: (() => void) | undefined;
let lastMemory = 0;

/** The newest, since a framework may make one, drop it and make another. */
const theGame = (): Runtime | undefined =>
  published.findLast(isCompatible) ?? (hidden && isCompatible(hidden) ? hidden : undefined);

function start(requests: Request[]): void {
  // A laptop's charger must not choose the profile.
  Reflect.deleteProperty(Navigator.prototype, 'getBattery');
  observe(prototypeOf('GPU'), { requestAdapter: () => void (usesWebGpu = true) });
  seedRandom();
  time = takeOverTime();
  probe = installProbe();
  probe.watch((frame) => {
    const game = theGame();
    if (Number.isNaN(frame.draws)) return;
    frames.push({ ...figuresOf(frame, probe, game), compiles: frame.compiles });
    if (game) time.hold();
    // What has just been allocated has no name yet.
    if (frame.memory !== lastMemory) learnNames();
    lastMemory = frame.memory;
  });
  learnNames();
  // So that what a script draws as it loads is in a frame.
  time.runFrame();

  function meet(game: Runtime): void {
    if (isCompatible(game) && !met.has(game)) for (const request of requests) void game.send(request);
    met.add(game);
  }
  watchGames((games) => (published = games.filter((game) => !isGuest(game))).forEach(meet));
  auditors().add((game) => !isGuest(game) && meet((hidden = game)));
}

function learnNames(): void {
  stopLearning?.();
  stopLearning = probe.learnNames();
}

function find(): boolean | string {
  if (theGame()) return true;
  const [other] = met;
  const remedy = "Run the command from the game's own version of cvarcade.";
  if (other && !isCompatible(other)) {
    return `${other.id} speaks protocol ${other.protocol} and this command ${PROTOCOL_VERSION}. ${remedy}`;
  }
  return (
    !other && hasHiddenGame() && 'The game has devtools: false and a cvarcade from before the audit. Build it again.'
  );
}

export default {
  start,
  find,
  usesWebGpu: () => usesWebGpu,
  async step() {
    await time.step();
    return frames.splice(0);
  },
  async enter(text) {
    const errors: string[] = [];
    const shell = shellBeside(theGame()!, (line, tone) => tone === 'error' && errors.push(line));
    await createInterpreter(shell).run(text);
    return errors;
  },
  read() {
    const game = theGame()!;
    return { id: game.id, setup: game.setup(), snapshot: game.snapshot(), resources: probe.resources() };
  },
  hideTools,
  isolateCanvas() {
    const canvas = probe.canvas();
    return canvas instanceof HTMLCanvasElement ? isolate(canvas) : undefined;
  },
  isBlank,
} satisfies AuditPage;

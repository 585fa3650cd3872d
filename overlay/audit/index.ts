// The page's side of `cvarcade audit`. It is built as a script of its own, which runs before the page's.
import { unappliedIn } from '../../core/devtools/inspect/index.ts';
import {
  watchInstances,
  type AuditFrame,
  type AuditPage,
  type AuditStart,
  type Breakdown,
} from '../../core/devtools/protocol/index.ts';
import { auditors, isGuest, type Runtime } from '../../core/kernel/runtime/index.ts';
import { isCompatible, PROTOCOL_VERSION } from '../../core/kernel/support/index.ts';
import { watchContexts, type AnyGl } from '../../core/webgl/index.ts';
import { createInterpreter, shellBeside } from '../console/index.ts';
import { startGuest } from '../guest/index.ts';
import { figuresOf, installProbe, observe, prototypeOf, type Probe, type Recorder } from '../probe/index.ts';
import { seedChance } from './chance.ts';
import { watchContextLoss } from './context-loss.ts';
import { trackPending, type Pending } from './pending.ts';
import { hideTools, isolate } from './picture.ts';
import { skipUnseenDraws, type Skipper } from './skipping.ts';
import { takeOverTime, type Time } from './time.ts';
import { findButton, listButtons, watchPrompts } from './words.ts';

const met = new Set<Runtime>();
const frames: AuditFrame[] = [];
let published: Runtime[] = [];
let usesWebGpu = false;
let wasLentFirst = false;
let probe: Probe;
let time: Time;
let pending: Pending;
let skipper: Skipper;
let recorder: Recorder | undefined;
let breakdown: Breakdown | undefined;
let reseed: () => void;
let findPrompt: () => string | undefined;
let isLost: ReturnType<typeof watchContextLoss>;

const hidden: Runtime[] = [];

/** The instance that the panel follows. Of hidden ones, the newest that runs frames. */
function theGame(): Runtime | undefined {
  const isRunning = ({ frames: source }: Runtime): boolean => source.starts().length > 0;
  const own = hidden.filter(isCompatible);
  return published.find(isCompatible) ?? own.findLast(isRunning) ?? own.at(-1);
}

function recordFrames(): void {
  let stopLearning = probe.learnNames();
  let lastMemory = 0;
  probe.watch((frame) => {
    if (Number.isNaN(frame.draws)) return;
    const { pixels, compiles } = frame;
    frames.push({ ...figuresOf(frame, probe, theGame()), megapixelsOfAllPasses: pixels / 1e6 || null, compiles });
    time.endStart();
    const latest = recorder?.take();
    if (latest?.passes.length) breakdown = latest;
    // What has just been allocated has no name yet.
    if (frame.memory > lastMemory) {
      stopLearning();
      stopLearning = probe.learnNames();
    }
    lastMemory = frame.memory;
  });
}

function start({ requests, lentRequests, skipping }: AuditStart): void {
  // A laptop's charger must not choose the profile.
  Reflect.deleteProperty(Navigator.prototype, 'getBattery');
  observe(prototypeOf('GPU'), { requestAdapter: () => void (usesWebGpu = true) });
  reseed = seedChance();
  time = takeOverTime();
  pending = trackPending(time);
  skipper = skipUnseenDraws(skipping);
  findPrompt = watchPrompts();
  isLost = watchContextLoss();
  probe = installProbe();
  recordFrames();
  // So that what a script draws as it loads is in a frame.
  time.runFrame();

  const lentContexts: AnyGl[] = [];
  function meet(game: Runtime): void {
    if (isCompatible(game) && !met.has(game))
      for (const request of isGuest(game) ? lentRequests : requests) void game.send(request);
    if (!met.has(game) && !isGuest(game)) wasLentFirst ||= lentContexts.some((gl) => !gl.isContextLost());
    met.add(game);
  }
  watchInstances((games) => (published = games).forEach(meet));
  auditors().add((game) => (hidden.push(game), meet(game)));
  const { lend } = startGuest();
  if (!lentRequests.length) return;
  // As a script tag would be, the core is in force before the page makes its context.
  lend();
  watchContexts({ allowsSamples: () => true, meet: (gl) => void lentContexts.push(gl) });
}

function refusal(): string | undefined {
  const other = [...met].find((game) => !isCompatible(game));
  if (!other || theGame()) return undefined;
  const remedy = "Run the command from the game's own version of cvarcade.";
  return `${other.id} speaks protocol ${other.protocol} and this command ${PROTOCOL_VERSION}. ${remedy}`;
}

export default {
  start,
  usesWebGpu: () => usesWebGpu,
  async digest() {
    await time.realFrame();
    await pending.finish();
  },
  async step(isSeen) {
    reseed();
    skipper.startRefresh(isSeen);
    await time.refresh();
    await pending.finish();
    if (pending.isLive()) await time.realFrame();
    const game = theGame();
    const hasOwnCore = !!game && !isGuest(game);
    return {
      frames: frames.splice(0),
      hasOwnCore,
      isStarting: time.isStarting(),
      safeSkipping: skipper.safeSkipping(),
      refusal: refusal(),
    };
  },
  async enter(text) {
    const game = theGame();
    if (!game) return ['This page has no cvarcade, and none could be lent to it.'];
    const errors: string[] = [];
    await createInterpreter(shellBeside(game, (line, tone) => tone === 'error' && errors.push(line))).run(text);
    return errors;
  },
  findButton,
  listButtons,
  read() {
    const game = theGame();
    return {
      title: document.title,
      game: game && { id: game.id, isLent: isGuest(game), setup: game.setup(), snapshot: game.snapshot() },
      wasLentFirst,
      unapplied: game ? unappliedIn(game) : {},
      resources: probe.resources(),
      hasLostContext: isLost(probe.canvas()),
      prompt: findPrompt(),
    };
  },
  breakDown() {
    recorder ??= probe.recordBreakdowns();
    return breakdown;
  },
  hideTools,
  isolateCanvas() {
    const canvas = probe.canvas();
    return canvas instanceof HTMLCanvasElement ? isolate(canvas) : undefined;
  },
} satisfies AuditPage;

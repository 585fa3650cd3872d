// What brings a game from its first screen to play.
import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { createJiti } from 'jiti';
import type { ElementHandle, Page } from 'puppeteer-core';
import { REFRESH_RATE } from '../../devtools/protocol/index.ts';
import { messageOf } from '../../kernel/support/index.ts';
import { refreshesIn, type Player } from './player.ts';
import { viewOf } from './visit.ts';

export type Action = (player: Player) => Promise<void>;

/** What a `--script` gets besides the page. Both play by the game's clock, and so the same frames in every run. */
interface Controls {
  wait(seconds: number): Promise<void>;
  until(condition: string | (() => unknown)): Promise<void>;
}

type Script = (page: Page, controls: Controls) => unknown;

/** In seconds of the game's time. */
const LONGEST_SEARCH = 10;
const LONGEST_TASK = 60;
/** Games look at their input once a frame, and may have a cap. */
const PRESS = refreshesIn(0.1);
/** How long a command or a script may work between two frames, in milliseconds, before frames go on beside it. */
const HEAD_START = 1000;

/** Says which flag a failure came from. */
const named =
  (flag: string, action: Action): Action =>
  (player) =>
    action(player).catch((error: unknown) => {
      throw new Error(`${flag}: ${messageOf(error)}`, { cause: error });
    });

export const wait =
  (seconds: number): Action =>
  (player) =>
    player.playUntil((played) => played >= refreshesIn(seconds));

/** Waits for a task that may itself be waiting for frames, which then pass in real time. */
async function playBeside<T>(player: Player, task: Promise<T>, step = () => player.step()): Promise<T> {
  const ended = Promise.allSettled([task]);
  let delay = HEAD_START;
  for (let left = refreshesIn(LONGEST_TASK); !(await Promise.race([ended, sleep(delay)])); left--) {
    if (!left) throw new Error(`It did not finish in ${LONGEST_TASK} s.`);
    await step();
    delay = 1000 / REFRESH_RATE;
  }
  return task;
}

export const run = (line: string): Action =>
  named(`--run "${line}"`, async (player) => {
    await player.settle();
    const entered = player.game.evaluate((text) => cvarcadeAudit.enter(text), line);
    // The console answers once its change has been applied, which takes a frame.
    await wait(0.1)(player);
    const [error] = await playBeside(player, entered);
    if (error) throw new Error(error);
  });

/** `120,300` is in CSS pixels, and `50%,80%` in shares of the screen. */
async function pointIn(target: string, page: Page): Promise<{ x: number; y: number } | undefined> {
  const [, ...parts] = /^\s*([\d.]+%?)\s*[,x×]\s*([\d.]+%?)\s*$/.exec(target) ?? [];
  if (!parts.length) return undefined;
  const { width, height } = await viewOf(page);
  const along = (part: string, side: number): number => parseFloat(part) * (part.endsWith('%') ? side / 100 : 1);
  const [x, y] = [along(parts[0]!, width), along(parts[1]!, height)];
  if (x < width && y < height) return { x, y };
  throw new Error(
    `That is off the screen, which is ${Math.round(width)}×${Math.round(height)} CSS pixels. A point such as 50%,80% fits every screen.`,
  );
}

async function findButton(player: Player, text: string): Promise<{ x: number; y: number }> {
  const search = () => player.everywhere((frame) => frame.evaluateHandle((one) => cvarcadeAudit.findButton(one), text));
  const find = async () => (await search()).map(([, found]) => found.asElement() as ElementHandle | null).find(Boolean);
  await player.playUntil(
    async (played) => played >= refreshesIn(LONGEST_SEARCH) || (played % PRESS === 0 && !!(await find())),
  );
  const button = await find();
  if (button) {
    await button.evaluate((element) => element.scrollIntoView({ block: 'nearest', behavior: 'instant' }));
    return button.clickablePoint();
  }
  const remedy = 'For a button on the canvas, give a point, such as 50%,80%.';
  throw new Error(`Nothing on the page says that. ${remedy}${await player.describeButtons()}`);
}

export const click = (target: string): Action =>
  named(`--click "${target}"`, async (player) => {
    const { page } = player.visit;
    // A button may be there before its game is ready for it.
    await player.settle({ mayWaitForInput: true });
    const { x, y } = (await pointIn(target, page)) ?? (await findButton(player, target));
    const hasTouch = page.viewport()!.hasTouch;
    const hold = () => player.playUntil((played) => played >= PRESS);
    if (!hasTouch) await page.mouse.move(x, y).then(hold);
    await (hasTouch ? page.touchscreen.touchStart(x, y) : page.mouse.down());
    await hold();
    await (hasTouch ? page.touchscreen.touchEnd() : page.mouse.up());
  });

async function loadScript(file: string): Promise<Script> {
  const exported = await createJiti(import.meta.url, { fsCache: false }).import(resolve(file), { default: true });
  if (typeof exported === 'function') return exported as Script;
  throw new Error('It exports no function. Write: export default async (page, { wait, until }) => { … };');
}

export function script(file: string): Action {
  if (!existsSync(file)) throw new Error(`--script: There is no file ${file}.`);
  return named(`--script ${file}`, async (player) => {
    const loaded = await loadScript(file);
    await player.settle({ mayWaitForInput: true });
    // One thing steps the page at a time, and frames go on by themselves only once the script has left them alone.
    let stepping = Promise.resolve();
    let idleSince = Date.now();
    function inTurn(play: () => Promise<void>): Promise<void> {
      const turn = stepping.then(play);
      stepping = turn.catch(() => {});
      return turn;
    }
    const control = (play: () => Promise<void>) => inTurn(() => play().finally(() => (idleSince = Date.now())));
    const controls: Controls = {
      wait: (seconds) => control(() => wait(seconds)(player)),
      until: (condition) =>
        control(() =>
          player.playUntil(async (played) => {
            if (played > refreshesIn(LONGEST_TASK)) throw new Error(`This never came true: ${String(condition)}`);
            return !!(await player.game.evaluate(condition));
          }),
        ),
    };
    const running = Promise.resolve(loaded(player.visit.page, controls));
    await playBeside(player, running, () =>
      inTurn(async () => (Date.now() - idleSince < HEAD_START ? undefined : player.step())),
    );
  });
}

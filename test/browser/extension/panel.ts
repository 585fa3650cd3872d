// Uses the panel as a person does: by what it says, with real clicks and keys.
import type { ElementHandle, Frame, Page } from 'puppeteer-core';

/** Runs in the panel. The words of each match, with one space wherever the layout parts them. */
export const textsOf = (selector: string) =>
  [...document.querySelectorAll<HTMLElement>(selector)].map(({ innerText }) => innerText.replace(/\s+/g, ' ').trim());

export const rowOf = (name: string) => `[data-cvar="${name}"]`;

/**
 * The panel is a frame of another process, which gets the pointer only once it has been composited where it now is.
 * An update from the game may meanwhile replace the element, so it is looked for afresh each time.
 */
async function clickOn(find: () => Promise<ElementHandle>) {
  for (;;) {
    const element = await find();
    try {
      await element.hover();
      if (!(await element.evaluate((one) => one.matches(':hover')))) continue;
      await element.click();
      return element;
    } catch (error) {
      if (await element.evaluate((one) => one.isConnected)) throw error;
    }
  }
}

export function drive({ window, frame }: { window: Page; frame: Frame }) {
  const find = async (selector: string) => (await frame.waitForSelector(selector))!;
  const texts = (selector: string) => frame.evaluate(textsOf, selector);
  const click = (selector: string) => clickOn(() => find(selector));
  const labelled = (label: string) => `[aria-label="${label}"]`;

  async function fill(label: string, text: string) {
    const field = await click(`:is(input, textarea)${labelled(label)}`);
    await field.evaluate((input) => (input as HTMLInputElement).select());
    await (text ? window.keyboard.type(text) : window.keyboard.press('Backspace'));
  }

  return {
    window,
    frame,
    find,
    texts,
    click,
    fill,
    text: async (selector = 'body') => (await texts(selector)).join('\n'),
    /** Presses the button or the checkbox whose text, or whose label, starts so. */
    async press(words: string) {
      const findButton = () =>
        frame.waitForFunction(
          (start) =>
            [...document.querySelectorAll<HTMLElement>('button:enabled, label.check')].find((one) =>
              (one.ariaLabel ?? one.textContent).startsWith(start),
            ),
          { polling: 50 },
          words,
        ) as Promise<ElementHandle>;
      await clickOn(findButton);
    },
    choose: async (label: string, value: string) => (await find(`select${labelled(label)}`)).select(value),
    async edit(name: string, text: string) {
      await fill(name, text);
      await window.keyboard.press('Enter');
    },
    /** What a control shows. */
    value: async (label: string) =>
      (await find(`:is(input, select, textarea)${labelled(label)}`)).evaluate((one) => (one as HTMLInputElement).value),
    expand: (name: string) => click(`${rowOf(name)} .twisty`),
    names: () => texts('.twisty'),
  };
}

export type Panel = ReturnType<typeof drive>;

/** Opens the overlay's console, types each line, and closes it again unless asked not to. */
export async function typeInConsole(page: Page, lines: string[], { leaveOpen = false } = {}) {
  await page.keyboard.press('Backquote');
  await page.waitForFunction(
    () => document.querySelector('cvarcade-overlay')?.shadowRoot!.activeElement?.ariaLabel === 'Console',
  );
  for (const line of lines) await page.keyboard.type(`${line}\n`);
  if (!leaveOpen) await page.keyboard.press('Backquote');
}

// Uses the panel as a person does: by what it says, with real clicks and keys.
import type { ElementHandle, Frame, Page } from 'puppeteer-core';

/** Runs in the panel. The words of each match, with one space wherever the layout parts them. */
export const textsOf = (selector: string) =>
  [...document.querySelectorAll<HTMLElement>(selector)].map(({ innerText }) => innerText.replace(/\s+/g, ' ').trim());

export const rowOf = (name: string) => `[data-cvar="${name}"]`;

/** The panel is a frame of another process, which gets the pointer only once it has been composited where it now is. */
async function clickOn(element: ElementHandle) {
  do await element.hover();
  while (!(await element.evaluate((one) => one.matches(':hover'))));
  await element.click();
}

export function drive({ window, frame }: { window: Page; frame: Frame }) {
  const find = async (selector: string) => (await frame.waitForSelector(selector))!;
  const texts = (selector: string) => frame.evaluate(textsOf, selector);
  const click = async (selector: string) => clickOn(await find(selector));
  const labelled = (label: string) => `[aria-label="${label}"]`;

  async function fill(label: string, text: string) {
    const field = await find(`:is(input, textarea)${labelled(label)}`);
    await clickOn(field);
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
      const button = await frame.waitForFunction(
        (start) =>
          [...document.querySelectorAll<HTMLElement>('button:enabled, label.check')].find((one) =>
            (one.ariaLabel ?? one.textContent).startsWith(start),
          ),
        { polling: 50 },
        words,
      );
      await clickOn(button as ElementHandle);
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

// What the page says: on its buttons, and on a screen that comes before the game.
import { each, observe, prototypeOf } from '../probe/index.ts';

const INVITATION =
  /^\W*(play|start|begin|new game|(play|start) (game|now)|(click|tap|touch|press)\b.{0,30}\bto (play|start|begin|continue)\b.{0,12})\W*$/i;
const LOADING = /^\W*loading\b.{0,30}$/i;

const CONTROLS = 'button, a, input[type=button], input[type=submit], [role=button], [onclick]';

const tidy = (text: string): string => text.replace(/\s+/g, ' ').trim();

function elementsIn(root: ParentNode): Element[] {
  return [...root.querySelectorAll('*')].flatMap((one) => [one, ...(one.shadowRoot ? elementsIn(one.shadowRoot) : [])]);
}

function isVisible(element: Element): boolean {
  const { width, height } = element.getBoundingClientRect();
  return width * height > 0 && element.checkVisibility({ opacityProperty: true, visibilityProperty: true });
}

/** Each visible element with what it says, children before their parents. */
function sayings(): { element: Element; text: string }[] {
  return elementsIn(document.body ?? document)
    .filter(isVisible)
    .reverse()
    .flatMap((element) => {
      const { innerText, value } = element as HTMLInputElement;
      const labels = ['aria-label', 'alt', 'title'].map((name) => element.getAttribute(name));
      const texts = [element instanceof HTMLInputElement ? value : (innerText ?? element.textContent), ...labels];
      return texts.flatMap((text) => (text?.trim() ? { element, text: tidy(text) } : []));
    });
}

/** The element that says just this, or else the one that says least besides. A control goes before a heading. */
export function findButton(wanted: string): Element | undefined {
  const all = sayings().filter(({ element }) => !element.matches(':disabled, :has(:disabled)'));
  const isControl = (element: Element): boolean => !!element.closest(CONTROLS);
  const [best] = all
    .filter(({ text }) => text.toLowerCase().includes(tidy(wanted).toLowerCase()))
    .sort((a, b) => a.text.length - b.text.length || Number(isControl(b.element)) - Number(isControl(a.element)));
  return best?.element;
}

export const listButtons = (): string[] =>
  sayings()
    .filter(({ element }) => element.matches(CONTROLS))
    .map(({ text }) => text)
    .reverse();

/** Returns how to find words that ask the player to start, or to wait. Those drawn on a canvas count until any input. */
export function watchPrompts(): () => string | undefined {
  let drawn: string | undefined;
  const drawText = each('fillText', (text: string) => {
    if (INVITATION.test(text)) drawn = tidy(text);
  });
  for (const name of ['CanvasRenderingContext2D', 'OffscreenCanvasRenderingContext2D'])
    observe(prototypeOf(name), drawText);
  for (const input of ['pointerdown', 'keydown']) addEventListener(input, () => (drawn = undefined), { capture: true });
  return () => sayings().find(({ text }) => INVITATION.test(text) || LOADING.test(text))?.text ?? drawn;
}

/**
 * Listens on the window, also after `document.open()`, which erases every listener. Playgrounds and loaders start a
 * game that way, in a window where this code has already run.
 */
export function listen<Type extends string>(
  type: Type,
  listener: (event: Type extends keyof WindowEventMap ? WindowEventMap[Type] : Event) => void,
  options: AddEventListenerOptions = {},
): void {
  // Adding a listener that is still there does nothing.
  const add = (): void => addEventListener(type, listener as EventListener, options);
  const rewrites = new MutationObserver(add);
  rewrites.observe(document, { childList: true });
  options.signal?.addEventListener('abort', () => rewrites.disconnect());
  add();
}

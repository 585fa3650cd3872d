/** How the overlay carries out one cvar on a page. */
export interface Lever {
  pull(this: void, value: number): void;
  /** Whether the page has shown that it follows. */
  isFollowed(): boolean;
  /** What to tell the user if it has not. */
  otherwise: string;
}

/** How long a page gets to follow, in milliseconds. Many wait for a resize to settle. */
const FOLLOW_TIMEOUT = 750;
const POLL = 25;

export async function whyNoEffect(name: string, lever: Lever): Promise<string | undefined> {
  for (const end = performance.now() + FOLLOW_TIMEOUT; !lever.isFollowed();) {
    if (performance.now() > end) return `${name} has changed nothing so far: ${lever.otherwise}.`;
    await new Promise((resolve) => setTimeout(resolve, POLL));
  }
  return undefined;
}

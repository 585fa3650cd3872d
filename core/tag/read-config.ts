/** In milliseconds. A request that never ends must not leave a weak phone unscaled. */
const TIMEOUT = 10_000;

async function download(url: string): Promise<string> {
  const request = new AbortController();
  const timer = setTimeout(() => request.abort(new Error('It took too long.')), TIMEOUT);
  try {
    const response = await fetch(url, { signal: request.signal });
    if (!response.ok) throw new Error(`The server answered ${response.status}.`);
    return await response.text();
  } finally {
    clearTimeout(timer);
  }
}

/** The text of an element, named as `#id`, is there at once. That of a file has to be waited for. */
export function readConfig(source: string): string | Promise<string> {
  if (!source.startsWith('#')) return download(source);
  const element = document.getElementById(source.slice(1));
  if (!element) throw new Error('No element before the tag has that id.');
  return element.textContent;
}

// Which file a texture's pixels came from. Loaders often go from a response to a blob to a bitmap, which has no address.
import { observeResults, prototypeOf } from './hook.ts';

const addresses = new WeakMap<object, string>();

function addressOf(source: object): string | undefined {
  const { currentSrc, src } = source as Partial<HTMLImageElement>;
  return addresses.get(source) ?? (currentSrc || src);
}

/** A rejection is for the page to handle. */
function passOn(address: string | undefined, coming: Promise<object>): void {
  if (address) coming.then((made) => addresses.set(made, address)).catch(() => {});
}

export function traceOrigins(): void {
  observeResults(prototypeOf('Response'), {
    blob(this: Response, coming: Promise<Blob>) {
      passOn(this.url, coming);
    },
  });
  observeResults(globalThis, {
    createImageBitmap: (coming: Promise<ImageBitmap>, source: object) => passOn(addressOf(source), coming),
  });
}

/** What an image, a video or a canvas says of the texture that it is uploaded to. */
export function originOf(source: object): { file?: string; origin: string } {
  const address = addressOf(source);
  const file = address && !/^(data|blob):/.test(address) ? /([^/?#]*)(?:[?#]|$)/.exec(address)![1] : undefined;
  return { file, origin: 'getContext' in source ? 'from a canvas' : 'from an image' };
}

import { GLOBALS, isIn, type Browsers } from '../../support/compat-data.ts';

/** Runs in the page. A name with no members is a global. */
function remove(missing: string[][]) {
  const TypedArray = Object.getPrototypeOf(Uint8Array);
  for (const [name, member] of missing) {
    const owner = { TypedArray, Window: window }[name] ?? Reflect.get(window, name);
    if (!member) Reflect.deleteProperty(window, name);
    else if (member.endsWith('_static')) Reflect.deleteProperty(Object(owner), member.replace('_static', ''));
    else for (const holder of [owner, owner?.prototype]) Reflect.deleteProperty(Object(holder), member);
  }
}

/** A script that takes from a page each API that any of these browsers lacks. */
export function withoutNewerApis(browsers: Browsers) {
  const missing = Object.entries(GLOBALS).flatMap(([name, global]) => [
    ...Object.entries(global).flatMap(([member, feature]) => (isIn(browsers, feature) ? [] : [[name, member]])),
    ...(isIn(browsers, global) ? [] : [[name]]),
  ]);
  return `(${remove.toString()})(${JSON.stringify(missing)});`;
}

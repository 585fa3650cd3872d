import { parseSync, transformWithOxc, Visitor } from 'vite';
import { OLDEST } from '../../support/compat-data.ts';

/** Before iOS 16, an expression in parentheses makes a class field lose the variables round its class (WebKit bug 236843). */
function parenthesesInFields(code: string) {
  const found: string[] = [];
  const scopes: string[] = [];
  const scopeTypes = ['PropertyDefinition', 'ArrowFunctionExpression', 'FunctionExpression'];
  new Visitor({
    ...Object.fromEntries(scopeTypes.map((type) => [type, () => scopes.push(type)])),
    ...Object.fromEntries(scopeTypes.map((type) => [`${type}:exit`, () => scopes.pop()])),
    ParenthesizedExpression({ start, end }) {
      if (scopes.at(-1) === 'PropertyDefinition') found.push(code.slice(start, end));
    },
  }).visit(parseSync('built.js', code, { preserveParens: true }).program);
  return found;
}

/** What the oldest browsers cannot read in a built script: chiefly the lines that a compiler would still rewrite for them. */
export async function missingSyntax(code: string) {
  const linesFor = async (...target: string[]) =>
    (await transformWithOxc(code, 'built.js', { target })).code.split('\n');
  // That bug is all that sets iOS 15.4 apart from 16, and for it the compiler would rewrite every field.
  const lowered = new Set(await linesFor('ios16', `chrome${OLDEST.game.chrome_android}`));
  // No compiler can rewrite a lookbehind. It moves one into a string, which then throws when it is used.
  const isMissing = (line: string) => !lowered.has(line) || /\(\?<[=!]/.test(line);
  return [...(await linesFor('esnext')).filter(isMissing), ...parenthesesInFields(code)];
}

import { join, relative } from 'node:path';
import * as ast from 'typescript/ast';
import { API, type Symbol as Declared } from 'typescript/sync';
import { GLOBALS, isIn, type Browsers } from '../../support/compat-data.ts';
import { ROOT } from '../package/package.ts';

export interface Use {
  /** As in `Array.toSorted`. */
  api: string;
  file: string;
  line: number;
}

/** The names that a file reads when it runs. One that `?.` follows may be missing. */
function namesIn(source: ast.Node, names: ast.Identifier[] = []) {
  source.forEachChild((node) => {
    if (ast.isTypeNode(node) && !ast.isExpressionWithTypeArguments(node)) return;
    if (ast.isInterfaceDeclaration(node)) return;
    if (!ast.isIdentifier(node)) return void namesIn(node, names);
    const read = ast.isPropertyAccessExpression(source) && source.name === node ? source : node;
    const { expression, questionDotToken } = read.parent as Partial<ast.CallExpression>;
    if (!(questionDotToken && expression === read)) names.push(node);
  });
  return names;
}

/** The features that a name may mean. TypeScript keeps many in mixins, which MDN lists under each class that has them. */
function meaningsOf(name: string, owner?: string) {
  const within = (table: typeof GLOBALS = {}) =>
    [name, `${name}_static`].filter((key) => Object.hasOwn(table, key)).map((key) => table[key]);
  const exact = within(owner ? GLOBALS[owner] : GLOBALS);
  return exact.length ? exact : Object.values(GLOBALS).flatMap((members) => within(members));
}

function ownerOf(symbol: Declared, { parent }: ast.Identifier) {
  const owner = symbol.getParent()?.name;
  // A web class's static members are in a type with no name.
  const isStatic = owner === '__type' && ast.isPropertyAccessExpression(parent);
  return isStatic ? parent.expression.getText() : owner?.replace(/^Readonly|Constructor$/, '');
}

/** Asks the type checker what each name in these files stands for, and lists the built-ins that the browsers lack. */
export function missingApis(files: string[], browsers: Browsers): Use[] {
  const typescript = new API({ cwd: ROOT });
  try {
    const program = typescript.createProgram(files, typescript.parseConfigFile(join(ROOT, 'tsconfig.json')).options);
    const { checker } = program.getProject();
    const symbolOf = (name: ast.Identifier) =>
      ast.isBindingElement(name.parent) && ast.isObjectBindingPattern(name.parent.parent)
        ? checker.getPropertyOfType(checker.getTypeAtLocation(name.parent.parent), name.text)
        : checker.getSymbolAtLocation(name);

    return files.flatMap((file) => {
      const source = program.getSourceFile(file)!;
      return namesIn(source).flatMap((name) => {
        const symbol = symbolOf(name);
        if (!symbol?.declarations.some(({ path }) => /\/lib\.[\w.]+\.d\.ts$/.test(path))) return [];
        const owner = ownerOf(symbol, name);
        // Only a newer browser gives out an object of a missing class. What counts is the call that asks for one.
        if (owner && GLOBALS[owner] && !isIn(browsers, GLOBALS[owner])) return [];
        const meanings = meaningsOf(name.text, owner);
        if (!meanings.length || meanings.some((feature) => isIn(browsers, feature))) return [];
        const { line } = source.getLineAndCharacterOfPosition(name.getStart());
        return { api: owner ? `${owner}.${name.text}` : name.text, file: relative(ROOT, file), line: line + 1 };
      });
    });
  } finally {
    typescript.close();
  }
}

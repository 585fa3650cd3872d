import { parse, walk } from 'css-tree';
import { COMPAT, isIn, type Browsers } from '../../support/compat-data.ts';

const { properties, selectors, types, 'at-rules': atRules } = COMPAT.css;

function unitFeature(unit: string) {
  const viewport = { d: 'dynamic', l: 'large', s: 'small' }[/^(\w)v(?:[whib]|min|max)$/.exec(unit)?.[1] ?? ''];
  if (viewport) return types.length[`viewport_percentage_units_${viewport}`];
  return types.length[unit.startsWith('cq') ? 'container_query_length_units' : unit];
}

function featureOf({ type, name, property, unit }, declared?: string) {
  return {
    Atrule: () => atRules[name],
    Declaration: () => properties[property],
    Dimension: () => unitFeature(unit),
    Feature: () => atRules.media[name.replace(/^m(in|ax)-/, '')],
    FeatureRange: () => atRules.media.range_syntax,
    Function: () => types[name] ?? types.color[name] ?? types.gradient[name],
    Identifier: () => properties[declared ?? '']?.[name],
    PseudoClassSelector: () => selectors[name],
    PseudoElementSelector: () => selectors[name],
    NestingSelector: () => selectors.nesting,
  }[type]?.();
}

/** What a built style sheet uses and the browsers lack. A prefixed form counts, since the build adds it. */
export function missingCss(css: string, browsers: Browsers) {
  const missing = new Set<string>();
  const onParseError = (error: Error) => missing.add(error.message);
  walk(parse(css, { onParseError }), function (node) {
    // A phone has no cursor, and a vendor's own selector is meant for no other.
    if (this.declaration?.property === 'cursor' || String(node.name).startsWith('-')) return;
    const feature = featureOf(node, this.declaration?.property);
    if (!feature || isIn(browsers, feature, { prefixed: true })) return;
    missing.add(node.property ?? node.unit ?? node.name ?? node.type);
  });
  return [...missing];
}

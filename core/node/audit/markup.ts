/** Text that is already HTML. Everything else that goes into a template is escaped. */
export interface Markup {
  readonly html: string;
}

type Part = Markup | string | number | false | undefined | Part[];

function render(part: Part): string {
  if (Array.isArray(part)) return part.map(render).join('');
  if (typeof part === 'object') return part.html;
  if (part === false || part === undefined) return '';
  return String(part).replace(/[&<>"']/g, (mark) => `&#${mark.charCodeAt(0)};`);
}

export const markup = (texts: TemplateStringsArray, ...parts: Part[]): Markup => ({
  html: String.raw({ raw: texts }, ...parts.map(render)),
});

import MarkdownIt from "markdown-it";

/** The tags that a description may hold. Any other, such as the one in `Bearer <token>`, is shown as it was typed. */
export const KNOWN_TAGS = `
  a b big blockquote br caption center code dd del details div dl dt em font h1 h2 h3 h4 h5 h6 hr i img ins kbd li ol
  p pre s small span strike strong sub summary sup table tbody td tfoot th thead tr tt u ul
`
  .trim()
  .split(/\s+/);

const START_OF_TAG = /<(\/?)([a-z][^\s<>/]*)/gi;

function escapeUnknownTags(html: string) {
  return html.replace(START_OF_TAG, (start, slash: string, name: string) =>
    KNOWN_TAGS.includes(name.toLowerCase()) ? start : `&lt;${slash}${name}`,
  );
}

const FORMATTING_TAG = /<(b|big|code|em|font|i|s|small|strike|strong|tt|u)[\s/][^>]*>?/gi;

/** An HTML parser repeats each unclosed formatting tag in every later paragraph, but only three of those that are alike. */
function dropFormattingAttributes(html: string) {
  return html.replace(FORMATTING_TAG, "<$1>");
}

const parser = new MarkdownIt({ html: true, linkify: true });

// A file name such as `setup.py` is no link.
parser.linkify.set({ fuzzyLink: false, fuzzyEmail: false });

/** The result is not yet safe to show. */
export function toHtml(markdown: string) {
  return dropFormattingAttributes(escapeUnknownTags(parser.render(markdown)));
}

import DOMPurify from "dompurify";
import { Marked } from "marked";

// A tokenizer that finds nothing turns its syntax into plain text.
const off = () => undefined;

const markdown = new Marked({
  breaks: true,
  tokenizer: {
    html: off,
    tag: off,
    // In a story an indented line is prose, `[Sign]: Closed` is to be read, `---` parts scenes,
    // and a single `~` is a lilt in the voice.
    code: off,
    def: off,
    lheading: off,
    del: (source) => (source.startsWith("~~") ? false : undefined),
  },
  renderer: {
    image({ tokens }) {
      return this.parser.parseInline(tokens);
    },
    checkbox: ({ checked }) => (checked ? "☑ " : "☐ "),
  },
});

const TAGS = "p br hr em strong del code pre blockquote a ul ol li h1 h2 h3 h4 h5 h6";
const TABLE_TAGS = "table thead tbody tr th td";
const SAFE_LINK = /^(https?:\/\/|mailto:)/i;

DOMPurify.addHook("afterSanitizeAttributes", (node) => {
  if (node.tagName !== "A") return;
  if (!SAFE_LINK.test(node.getAttribute("href") ?? "")) return node.removeAttribute("href");
  node.setAttribute("target", "_blank");
  node.setAttribute("rel", "noopener noreferrer");
});

/** Markdown from anyone, as HTML that runs nothing and loads nothing. */
export function toHtml(text: string): string {
  return DOMPurify.sanitize(parse(text), {
    ALLOWED_TAGS: `${TAGS} ${TABLE_TAGS}`.split(" "),
    ALLOWED_ATTR: ["href", "start"],
  });
}

function parse(text: string): string {
  try {
    return markdown.parse(text, { async: false });
  } catch {
    // A model stuck on `>` can nest deeper than the parser's stack.
    return Object.assign(document.createElement("p"), { textContent: text }).outerHTML;
  }
}

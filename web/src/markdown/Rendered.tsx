import { fromHtml } from "hast-util-from-html";
import { sanitize, type Schema } from "hast-util-sanitize";
import { toJsxRuntime, type Components } from "hast-util-to-jsx-runtime";
import { memo, type ComponentProps, type ReactNode } from "react";
import { Fragment, jsx, jsxs } from "react/jsx-runtime";
import { PlainText } from "./PlainText";
import { KNOWN_TAGS, toHtml } from "./toHtml";

/** Of these only the content is kept. */
const STYLING_TAGS = ["big", "center", "font", "span"];

const allowed: Schema = {
  tagNames: KNOWN_TAGS.filter((tag) => !STYLING_TAGS.includes(tag)),
  attributes: {
    a: ["href"],
    img: ["src", "alt"],
    ol: ["start"],
    td: ["colSpan", "rowSpan"],
    th: ["colSpan", "rowSpan"],
  },
  // `Link` decides which addresses are followed.
  protocols: {},
};

const FOLLOWED = /^(?:https?:\/\/|mailto:)/i;

/** A relative link would lead into hushpost itself, so it stays text too. */
function Link({ href = "", children }: ComponentProps<"a">) {
  if (!FOLLOWED.test(href) || !children) return children;
  return (
    <a href={href} target="_blank" rel="noopener noreferrer">
      {children}
    </a>
  );
}

/** Fetching an image would tell its host who reads the page. */
function ImageLink({ src, alt }: ComponentProps<"img">) {
  return <Link href={src}>{alt ? `Image: ${alt}` : "Image"}</Link>;
}

function ScrollingTable({ children }: { children?: ReactNode }) {
  return (
    <div className="table-frame" tabIndex={0}>
      <table>{children}</table>
    </div>
  );
}

/** The page has the first two levels of headings. */
const components: Partial<Components> = {
  a: Link,
  img: ImageLink,
  table: ScrollingTable,
  h1: "h3",
  h2: "h3",
  h3: "h4",
  h5: "h4",
  h6: "h4",
};

interface TreeNode {
  type: string;
  children?: TreeNode[];
}

function countElements({ type, children = [] }: TreeNode): number {
  return children.reduce((sum, child) => sum + countElements(child), type === "element" ? 1 : 0);
}

function render(text: string): ReactNode {
  try {
    const tree = fromHtml(toHtml(text), { fragment: true });

    // A table's missing cells are filled in, so a short text could freeze the page.
    if (countElements(tree) > text.length + 1) return <PlainText text={text} />;

    return toJsxRuntime(sanitize(tree, allowed), { Fragment, jsx, jsxs, components });
  } catch {
    // Thousands of nested tags overflow the stack.
    return <PlainText text={text} />;
  }
}

export default memo(function Rendered({ text }: { text: string }) {
  return render(text);
});

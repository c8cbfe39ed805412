import { openSearchPanel } from "@codemirror/search";
import type { EditorView } from "@codemirror/view";
import { Binary, Copy, Download, FileX, Search } from "lucide-react";
import { useMemo, useRef, useState } from "react";
import { bodyUrl } from "../api/executions";
import { Editor } from "../editor/Editor";
import { paintMasks } from "../editor/masks";
import { blockSetup, languages } from "../editor/setups";
import { IconButton } from "../ui/Button";
import { Badge, EmptyState, Loading } from "../ui/feedback";
import { optionsOf, Segmented } from "../ui/fields";
import { formatSize } from "../ui/format";
import { copy } from "../ui/toasts";
import { languageOf, mediaTypeOf } from "./mediaTypes";
import type { ExecutionProps } from "./tabs";
import { useIndented } from "./useIndented";

/** Raw text is often one line, which the highlighter can only parse whole. */
const LONGEST_COLOURED_RAW = 500_000;

export function ResponseBody({ execution: { id, response } }: ExecutionProps) {
  const [mode, setMode] = useState<"formatted" | "raw">("formatted");
  const editor = useRef<() => EditorView | null>(null);
  const body = response?.body ?? "";
  const binary = response?.bodyEncoding === "base64";
  const type = mediaTypeOf(response?.headers ?? []);
  const language = binary ? "text" : languageOf(type, body);
  const isImage = /^image\/[\w.+-]+$/.test(type);
  const asImage = isImage && (binary || mode === "formatted");
  const text = useIndented(body, language === "json" && mode === "formatted");
  const coloured = (language === "json" && mode === "formatted") || body.length <= LONGEST_COLOURED_RAW;
  const extension = useMemo(() => [blockSetup, coloured ? languages[language] : [], paintMasks], [language, coloured]);

  if (!response || body === "") return <EmptyState icon={FileX} title="The response has no body" />;

  function find() {
    const view = editor.current?.();
    if (view) openSearchPanel(view);
  }

  function content() {
    if (asImage) {
      // An <img> runs no script and loads nothing, even when it holds an SVG.
      const source = binary ? `data:${type};base64,${body}` : `data:${type};charset=utf-8,${encodeURIComponent(body)}`;
      return (
        <div className="response-image">
          <img src={source} alt="The response's image" />
        </div>
      );
    }
    if (binary)
      return (
        <EmptyState icon={Binary} title="A binary body">
          It is not text, so download it to look inside.
        </EmptyState>
      );
    return text === undefined ? (
      <Loading />
    ) : (
      <Editor key={mode} ref={editor} className="block" label="Response body" value={text} extension={extension} />
    );
  }

  return (
    <div className="fill">
      <div className="row toolbar">
        {!binary && (language === "json" || isImage) && (
          <Segmented
            label="Show the body"
            value={mode}
            options={optionsOf({ formatted: isImage ? "Image" : "Formatted", raw: "Raw" })}
            onChange={setMode}
          />
        )}
        <span className="grow truncate soft small">{type}</span>
        {response.truncated && <Badge tone="warn">Cut off at {formatSize(response.size)}</Badge>}
        <div className="row tight">
          {!binary && !asImage && <IconButton icon={Search} label="Search the body" onClick={find} />}
          {!binary && <IconButton icon={Copy} label="Copy the body" onClick={() => copy(text ?? body, "Body")} />}
          <a
            className="button ghost icon"
            href={bodyUrl(id)}
            download
            aria-label="Download the body"
            title="Download the body"
          >
            <Download />
          </a>
        </div>
      </div>
      {content()}
    </div>
  );
}

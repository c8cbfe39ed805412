import { Binary, Download, FileX } from "lucide-react";
import { use } from "react";
import { bodyUrl } from "../api/executions";
import { TargetContext } from "../picking/target";
import { Badge, EmptyState } from "../ui/feedback";
import { formatSize } from "../ui/format";
import { BodyViewer } from "../viewer/BodyViewer";
import { mediaTypeOf } from "../viewer/mediaTypes";
import { setFilter, useFilter } from "./filters";
import type { ExecutionProps } from "./tabs";

/** An <img> runs no script and loads nothing, even when it holds an SVG. */
function Picture({ type, body, isBinary }: { type: string; body: string; isBinary: boolean }) {
  const source = isBinary ? `data:${type};base64,${body}` : `data:${type};charset=utf-8,${encodeURIComponent(body)}`;
  return (
    <div className="response-image">
      <img src={source} alt="The response's image" />
    </div>
  );
}

function DownloadLink({ executionId }: { executionId: string }) {
  const label = "Download the body";
  return (
    <a className="button ghost icon" href={bodyUrl(executionId)} download aria-label={label} title={label}>
      <Download />
    </a>
  );
}

export function ResponseBody({ execution: { id, requestId, response } }: ExecutionProps) {
  // Scratch requests of one project share a `requestId`.
  const ownerId = use(TargetContext)?.draft.saved.id ?? requestId;
  const filter = useFilter(ownerId);
  if (!response?.body) return <EmptyState icon={FileX} title="The response has no body" />;

  const { body, headers, truncated, size } = response;
  const isBinary = response.bodyEncoding === "base64";
  const type = mediaTypeOf(headers);
  const picture = /^image\/[\w.+-]+$/.test(type) && <Picture type={type} body={body} isBinary={isBinary} />;
  const badge = truncated && <Badge tone="warn">Cut off at {formatSize(size)}</Badge>;
  const download = <DownloadLink executionId={id} />;

  if (!isBinary) {
    return (
      <BodyViewer
        key={id}
        label="Response body"
        body={body}
        mediaType={type}
        filter={filter}
        onFilterChange={(next) => setFilter(ownerId, next)}
        picture={picture}
        badge={badge}
        action={download}
      />
    );
  }

  return (
    <div className="fill">
      <div className="row toolbar">
        <span className="grow truncate soft small">{type}</span>
        {badge}
        {download}
      </div>
      {picture || (
        <EmptyState icon={Binary} title="A binary body">
          It is not text, so download it to look inside.
        </EmptyState>
      )}
    </div>
  );
}

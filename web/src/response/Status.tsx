import { Ban, CircleAlert } from "lucide-react";
import type { Execution } from "../api/types";
import { Badge, type Tone } from "../ui/feedback";
import { MaskedText } from "../ui/MaskedText";
import { wasCancelled, wasDisconnected } from "./endings";

/** For a reply that has no phrase of its own, and for older history. */
const reasons: Record<number, string> = {
  200: "OK",
  201: "Created",
  202: "Accepted",
  204: "No Content",
  206: "Partial Content",
  301: "Moved Permanently",
  302: "Found",
  303: "See Other",
  304: "Not Modified",
  307: "Temporary Redirect",
  308: "Permanent Redirect",
  400: "Bad Request",
  401: "Unauthorized",
  403: "Forbidden",
  404: "Not Found",
  405: "Method Not Allowed",
  406: "Not Acceptable",
  408: "Request Timeout",
  409: "Conflict",
  410: "Gone",
  412: "Precondition Failed",
  413: "Content Too Large",
  415: "Unsupported Media Type",
  422: "Unprocessable Content",
  429: "Too Many Requests",
  500: "Internal Server Error",
  501: "Not Implemented",
  502: "Bad Gateway",
  503: "Service Unavailable",
  504: "Gateway Timeout",
};

function toneOf(status: number): Tone {
  if (status < 300) return "good";
  if (status < 400) return "info";
  return status < 500 ? "warn" : "bad";
}

interface StatusCodeProps {
  status: number;
  /** The phrase as it was received. */
  reason?: string | null;
  short?: boolean;
}

export function StatusCode({ status, reason, short }: StatusCodeProps) {
  const tone = toneOf(status);
  if (short) return <Badge tone={tone}>{status}</Badge>;

  const phrase = reason || (reasons[status] ?? "");
  return (
    <Badge tone={tone}>
      <span className="truncate status-line" title={phrase}>
        {status} <MaskedText text={phrase} />
      </span>
    </Badge>
  );
}

export function Status({ execution, short }: { execution: Execution; short?: boolean }) {
  const { outcome, response, error } = execution;
  if (wasDisconnected(execution)) return <Badge>{short ? "Closed" : "Disconnected"}</Badge>;
  if (wasCancelled(execution)) return <Badge>Cancelled</Badge>;
  if (outcome === "completed" && response) {
    return <StatusCode status={response.status} reason={response.reason} short={short} />;
  }
  if (error?.code === "skipped") return <Badge>Skipped</Badge>;
  return outcome === "blocked" ? (
    <Badge tone="bad" icon={Ban}>
      Blocked
    </Badge>
  ) : (
    <Badge tone="bad" icon={CircleAlert}>
      Failed
    </Badge>
  );
}

import "./progress.css";

import { LoaderCircle } from "lucide-react";
import type { Environments } from "../environments/useEnvironments";
import { MessagesView } from "../messages/MessagesView";
import type { Started } from "../request/sending";
import { HeadersTable } from "../response/HeadersTable";
import { StatusCode } from "../response/Status";
import { Badge, Notice } from "../ui/feedback";
import { passingFocusTo, twinIn } from "../ui/focus";
import { formatCount, formatDuration } from "../ui/format";
import { Tabs, type Tab } from "../ui/Tabs";
import { Clock } from "./Clock";
import { StartedUnder } from "./StartedUnder";
import { isOpenWebSocket, type Progress } from "./store";

function phaseOf({ connection, isCancelled, isWebSocket, head }: Progress) {
  if (connection === "givenUp") return "Connection lost";
  if (isCancelled) return isWebSocket ? "Disconnecting" : "Cancelling";
  if (connection === "lost") return "Looking in history";
  if (!head) return isWebSocket ? "Connecting" : "Waiting for a response";
  if (head.stream === "websocket") return "Connected";
  return head.stream ? "Streaming" : "Receiving the body";
}

function Phase({ progress }: { progress: Progress }) {
  const phase = phaseOf(progress);
  if (progress.connection === "givenUp") return <Badge tone="bad">{phase}</Badge>;

  const isFlowing = progress.head?.stream && progress.connection === "open" && !progress.isCancelled;
  return (
    <span className="row nowrap">
      {isFlowing ? <span className="live-dot" /> : <LoaderCircle className="spin" />}
      {phase}
    </span>
  );
}

function ConnectionNotice({ connection }: Pick<Progress, "connection">) {
  if (connection === "open") return null;
  return (
    <Notice alert tone={connection === "lost" ? "warn" : "bad"} title="The connection to the hushpost server was lost">
      <p>
        {connection === "lost"
          ? "The send may still be going on. Its result is shown here once it is in history."
          : "The request may have been sent, but its result was not found. Look in History before you send it again."}
      </p>
    </Notice>
  );
}

function SilenceHint({ timeoutMs }: Started) {
  return (
    <p className="soft small">
      Closes after {formatDuration(timeoutMs)} of silence. Settings has the timeout for the next connection.
    </p>
  );
}

function Messages({ request, executionId = "", messages }: Progress) {
  return <MessagesView isLive requestId={request.id} executionId={executionId} messages={messages} />;
}

/** A finished execution has tabs with the same ids. */
const tabs: Tab<Progress>[] = [
  {
    id: "messages",
    title: "Messages",
    Panel: Messages,
    when: ({ head }) => Boolean(head?.stream),
    badge: ({ messages }) => messages.length > 0 && formatCount(messages.length),
  },
  {
    id: "headers",
    title: "Headers",
    Panel: ({ head }) => <HeadersTable headers={head?.headers ?? []} />,
    when: ({ head }) => Boolean(head),
    badge: ({ head }) => head?.headers.length,
  },
];

/** The result takes this view's place, and has most of its controls. */
const keepFocusInResult = passingFocusTo(
  (result, lost) => twinIn(result, lost) ?? result.querySelector<HTMLElement>("[role=tabpanel]"),
);

interface ProgressViewProps {
  progress: Progress;
  started: Started | undefined;
  environments: Environments;
  tab: string | undefined;
  onTabChange: (tab: string) => void;
}

/** What has arrived so far of a send. */
export function ProgressView({ progress, started, environments, tab, onTabChange }: ProgressViewProps) {
  const { request, head, connection, startedAt } = progress;
  return (
    <div ref={keepFocusInResult} className="fill execution progress">
      <div className="row wrap summary">
        <span className="row phase" role="status" aria-label="Progress">
          {head && <StatusCode status={head.status} reason={head.reason} />}
          <Phase progress={progress} />
        </span>
        {connection !== "givenUp" && <Clock startedAt={startedAt} />}
        {started && (
          <StartedUnder projectId={request.projectId} choices={started.choices} environments={environments} />
        )}
      </div>
      <div className="stack tight warnings">
        <ConnectionNotice connection={connection} />
        {started && isOpenWebSocket(progress) && <SilenceHint {...started} />}
      </div>
      <Tabs label="Parts of the result" tabs={tabs} props={progress} value={tab} onChange={onTabChange} />
    </div>
  );
}

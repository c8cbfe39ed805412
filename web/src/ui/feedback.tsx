import type { UseQueryResult } from "@tanstack/react-query";
import { CircleAlert, Info, LoaderCircle, SearchX, TriangleAlert, type LucideIcon } from "lucide-react";
import type { ReactNode } from "react";
import { hasStatus } from "../api/client";
import { Refusal } from "../api/refusals";
import { Button } from "./Button";
import { wordsFor } from "./errorWords";
import { useMarkRefused } from "./refusedControls";
import { Sentence } from "./Sentence";

export type Tone = "plain" | "info" | "good" | "warn" | "bad" | "secret";

export function Badge({
  tone = "plain",
  icon: Icon,
  children,
}: {
  tone?: Tone;
  icon?: LucideIcon;
  children: ReactNode;
}) {
  return (
    <span className={`badge tone-${tone}`}>
      {Icon && <Icon />}
      {children}
    </span>
  );
}

const noticeIcons = { plain: Info, info: Info, warn: TriangleAlert, bad: CircleAlert };

interface NoticeProps {
  tone: keyof typeof noticeIcons;
  title?: ReactNode;
  /** Has a screen reader announce it: for the result of something that the user just did. */
  alert?: boolean;
  children?: ReactNode;
}

export function Notice({ tone, title, alert, children }: NoticeProps) {
  const Icon = noticeIcons[tone];
  return (
    <div className={`notice tone-${tone}`} role={alert ? "alert" : undefined}>
      <Icon />
      <div className="stack grow">
        {title && <strong>{title}</strong>}
        {children}
      </div>
    </div>
  );
}

interface ErrorNoticeProps {
  error: Error | null | undefined;
  title?: string;
  /** For a row whose controls are labelled "Name of …": what follows the "of". */
  rowName?: string;
}

/** It also marks the control that a refusal names. */
export function ErrorNotice({ error, title, rowName }: ErrorNoticeProps) {
  const control = error instanceof Refusal ? error.control : undefined;
  useMarkRefused(control && rowName ? `${control} of ${rowName}` : control);

  return (
    error && (
      <Notice tone="bad" title={title} alert>
        <p>
          <Sentence text={wordsFor(error)} />
        </p>
      </Notice>
    )
  );
}

interface EmptyStateProps {
  icon: LucideIcon;
  title: string;
  children?: ReactNode;
  action?: ReactNode;
}

export function EmptyState({ icon: Icon, title, children, action }: EmptyStateProps) {
  return (
    <div className="empty">
      <span className="empty-icon">
        <Icon />
      </span>
      <h2>{title}</h2>
      <p className="soft">{children}</p>
      {action && <div className="row">{action}</div>}
    </div>
  );
}

export function Loading() {
  return (
    <div className="loading" role="status" aria-label="Loading">
      <LoaderCircle className="spin" />
    </div>
  );
}

export function NotFound() {
  return (
    <EmptyState icon={SearchX} title="There is nothing here">
      It may have been deleted, or the link may be incomplete.
    </EmptyState>
  );
}

interface LoadedProps<Data> {
  query: Pick<UseQueryResult<Data>, "data" | "error"> & { refetch: () => unknown };
  children: (data: Data) => ReactNode;
}

/** Shows a query's data once there is some. A refetch that fails leaves the page, and what was typed, in place. */
export function Loaded<Data>({ query, children }: LoadedProps<Data>) {
  if (query.data !== undefined) return children(query.data);
  if (!query.error) return <Loading />;
  if (hasStatus(query.error, 404)) return <NotFound />;
  return (
    <EmptyState
      icon={CircleAlert}
      title="This could not be loaded"
      action={<Button onClick={() => query.refetch()}>Try again</Button>}
    >
      <Sentence text={wordsFor(query.error)} />
    </EmptyState>
  );
}

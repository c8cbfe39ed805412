import "./versions.css";

import { useInfiniteQuery } from "@tanstack/react-query";
import { ChevronDown, ChevronRight } from "lucide-react";
import { useEffect, useState } from "react";
import { itemsOf } from "../api/pages";
import type { Version, Versioned } from "../api/types";
import { versionsQuery } from "../api/versions";
import type { KnownNames } from "../diff/describeFields";
import { useMay } from "../team/permissions";
import { Badge, Loaded, Loading } from "../ui/feedback";
import { formatTime } from "../ui/format";
import { MorePages } from "../ui/MorePages";
import { toast } from "../ui/toasts";
import { summarize } from "./changes";
import { Comparison } from "./Comparison";
import { RestoreButton } from "./RestoreButton";

interface HeadingProps {
  version: Version;
  previous?: Version;
  isCurrent: boolean;
  isOpen: boolean;
  onClick: () => void;
}

function Heading({ version, previous, isCurrent, isOpen, onClick }: HeadingProps) {
  return (
    <button type="button" className="row version-heading" aria-expanded={isOpen} onClick={onClick}>
      {isOpen ? <ChevronDown /> : <ChevronRight />}
      <span className="grow">
        <span className="row">
          <strong className="nowrap">Version {version.revision}</strong>
          {isCurrent && <Badge tone="info">Current</Badge>}
          <span className="truncate">{summarize(version, previous)}</span>
        </span>
        <span className="soft small breakable">
          {version.actor ?? "Author not recorded"} · {formatTime(version.at)}
        </span>
      </span>
    </button>
  );
}

/** The version that is unfolded. At first it is the newest, whichever that comes to be. */
type Opened = number | "newest" | "none";

/** The versions of a scope or a variable, newest first. `current` is what is saved, without anyone's edits. */
export function VersionList({ current, names }: { current: Versioned; names?: KnownNames }) {
  const query = useInfiniteQuery(versionsQuery(current));
  const { hasNextPage, isFetching, isError, fetchNextPage, refetch } = query;
  const versions = itemsOf(query.data);
  const mayRestore = useMay("editor");

  const [opened, setOpened] = useState<Opened>("newest");
  const newestRevision = versions?.[0]?.revision;
  const openRevision = opened === "newest" ? newestRevision : opened;

  const isBehind = newestRevision !== undefined && newestRevision < current.revision;
  useEffect(() => {
    if (isBehind) void refetch();
  }, [isBehind, current.revision, refetch]);

  // The last version of a page is compared with the first of the next.
  const awaitsPrevious = hasNextPage && versions?.at(-1)?.revision === openRevision;
  useEffect(() => {
    if (awaitsPrevious && !isFetching && !isError) void fetchNextPage();
  }, [awaitsPrevious, isFetching, isError, fetchNextPage]);

  function showRestored(revision: number) {
    toast(`Version ${revision} restored`);
    setOpened("newest");
  }

  function item(version: Version, previous?: Version) {
    const { revision } = version;
    const isCurrent = revision === newestRevision;
    const isOpen = revision === openRevision;
    const toggle = () => setOpened(isOpen ? "none" : revision);

    return (
      <li key={revision}>
        <Heading version={version} previous={previous} isCurrent={isCurrent} isOpen={isOpen} onClick={toggle} />
        {isOpen && awaitsPrevious && <Loading />}
        {isOpen && !awaitsPrevious && (
          <div className="stack tight version-details">
            <Comparison version={version} previous={previous} current={isCurrent ? undefined : current} names={names} />
            {mayRestore && !isCurrent && (
              <RestoreButton current={current} revision={revision} onRestored={() => showRestored(revision)} />
            )}
          </div>
        )}
      </li>
    );
  }

  return (
    <Loaded query={{ data: versions, error: query.error, refetch }}>
      {(loaded) => (
        <div className="stack tight">
          <ol className="boxed-list" aria-label="Versions">
            {loaded.map((version, index) => item(version, loaded[index + 1]))}
          </ol>
          <MorePages query={query} />
        </div>
      )}
    </Loaded>
  );
}

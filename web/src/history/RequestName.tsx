import type { Execution } from "../api/types";

/** A request's name after its folders, which tell `Users / Create` from `Orders / Create`. */
export function RequestName({ execution }: { execution: Execution }) {
  const { folders, requestName } = execution;
  const path = folders.map((folder) => `${folder} / `).join("");
  return (
    <span className="request-name" title={path + requestName}>
      {path && <span className="soft truncate">{path}</span>}
      <strong className="truncate">{requestName}</strong>
    </span>
  );
}

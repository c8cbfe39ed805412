import type { Execution } from "../api/types";

/** A request's name after its folders, which tell `Users / Create` from `Orders / Create`. */
export function RequestName({ execution }: { execution: Execution }) {
  const { folders, requestName } = execution;
  const path = folders.map((folder) => `${folder} / `).join("");
  return (
    <span>
      {path && <span className="soft">{path}</span>}
      <strong>{requestName}</strong>
    </span>
  );
}

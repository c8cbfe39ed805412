import "./history.css";

import type { ReactNode } from "react";
import type { Thing } from "../api/types";
import { useAncestors } from "../things/ancestors";
import { Breadcrumbs } from "../things/PageHeader";

interface RecordHeaderProps {
  project: Thing;
  title: string;
  badges?: ReactNode;
  /** The line under the title: when it was, and by whom. */
  details?: ReactNode;
  /** Links and buttons. */
  children: ReactNode;
}

/** The head of a page about something that happened in a project. It wraps where room is short, and cuts nothing. */
export function RecordHeader({ project, title, badges, details, children }: RecordHeaderProps) {
  const ancestors = useAncestors(project);
  return (
    <header className="page-header row record-header">
      <div className="record-title">
        <div className="row wrap">
          <Breadcrumbs things={[...ancestors, project]} />
          <h1>{title}</h1>
          {badges}
        </div>
        {details && <p className="soft small breakable">{details}</p>}
      </div>
      <div className="row wrap record-actions">{children}</div>
    </header>
  );
}

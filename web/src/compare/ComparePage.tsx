import "../diff/diff.css";
import "./compare.css";

import { useQuery } from "@tanstack/react-query";
import { ArrowLeft, ArrowLeftRight } from "lucide-react";
import { Link } from "wouter";
import { executionQuery } from "../api/executions";
import { thingQuery } from "../api/things";
import type { Execution, Thing } from "../api/types";
import { RecordHeader } from "../history/RecordHeader";
import { linkTo } from "../things/kinds";
import { Loaded } from "../ui/feedback";
import { useTitle } from "../ui/hooks";
import { asLeft } from "../ui/search";
import { BodyPart, Fold, TextPart } from "./Part";
import { headersText, isBinary, requestBodyOf, requestLineText, responseBodyOf, testsText } from "./parts";
import { Summary } from "./Summary";

interface Pair<Each> {
  left: Each;
  right: Each;
}

function ResponseBodies({ left, right }: Pair<Execution>) {
  if (!isBinary(left) || !isBinary(right)) {
    return <BodyPart title="Response body" left={responseBodyOf(left)} right={responseBodyOf(right)} />;
  }
  return (
    <Fold title="Response body" differs={left.response?.body !== right.response?.body}>
      <p className="soft">Both are binary. Open either execution to download its body.</p>
    </Fold>
  );
}

function Parts({ left, right }: Pair<Execution>) {
  const textsOf = (read: (execution: Execution) => string) => ({ before: read(left), after: read(right) });
  return (
    <>
      <TextPart title="Request line" {...textsOf(requestLineText)} />
      <TextPart title="Request headers" {...textsOf(({ request }) => headersText(request.headers))} />
      <BodyPart title="Request body" left={requestBodyOf(left)} right={requestBodyOf(right)} />
      <TextPart title="Response headers" {...textsOf(({ response }) => headersText(response?.headers ?? []))} />
      <ResponseBodies left={left} right={right} />
      <TextPart title="Tests" {...textsOf(testsText)} />
    </>
  );
}

interface InProject {
  execution: Execution;
  project: Thing;
}

const sideOf = ({ execution, project }: InProject) => ({ execution, workspaceId: project.workspaceId });

function Comparison({ left, right }: Pair<InProject>) {
  useTitle("Comparison");

  return (
    <>
      <RecordHeader project={left.project} title="Comparison">
        <Link className="button ghost" href={asLeft(linkTo(left.project, "history"))}>
          <ArrowLeft /> History
        </Link>
        <Link className="button" replace href={`/compare/${right.execution.id}/${left.execution.id}`}>
          <ArrowLeftRight /> Swap sides
        </Link>
      </RecordHeader>
      <div className="tab-panel execution-page">
        <div key={left.execution.id + right.execution.id} className="stack padded">
          <Summary left={sideOf(left)} right={sideOf(right)} />
          <Parts left={left.execution} right={right.execution} />
        </div>
      </div>
    </>
  );
}

function useInProject(id: string) {
  const execution = useQuery(executionQuery(id));
  const project = useQuery({ ...thingQuery(execution.data?.projectId ?? ""), enabled: Boolean(execution.data) });
  const { error, refetch } = execution.data ? project : execution;
  return {
    data: execution.data && project.data && { execution: execution.data, project: project.data },
    error,
    refetch,
  };
}

export function ComparePage({ leftId, rightId }: { leftId: string; rightId: string }) {
  const leftQuery = useInProject(leftId);
  const rightQuery = useInProject(rightId);
  return (
    <Loaded query={leftQuery}>
      {(left) => <Loaded query={rightQuery}>{(right) => <Comparison left={left} right={right} />}</Loaded>}
    </Loaded>
  );
}

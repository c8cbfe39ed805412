import type { ReactNode } from "react";
import type { Execution } from "../api/types";
import { TestResults } from "../assertions/TestResults";
import { StoredMessages } from "../messages/StoredMessages";
import { Console } from "../scripts/Console";
import { TimingTab } from "../timing/TimingTab";
import { formatCount } from "../ui/format";
import { Value } from "../ui/MaskedText";
import type { Tab } from "../ui/Tabs";
import { Failure } from "./Failure";
import { HeadersTable } from "./HeadersTable";
import { NamedValues } from "./NamedValues";
import { RedirectHops } from "./RedirectHops";
import { ResponseBody } from "./ResponseBody";
import { SentRequest } from "./SentRequest";

export interface ExecutionProps {
  execution: Execution;
  fixes?: ReactNode;
}

function Headers({ execution: { response } }: ExecutionProps) {
  return <HeadersTable headers={response?.headers ?? []} />;
}

function Redirects({ execution: { response } }: ExecutionProps) {
  return (
    <div className="padded">
      <RedirectHops hops={response?.redirects ?? []} />
    </div>
  );
}

function Tests({ execution }: ExecutionProps) {
  return (
    <div className="padded">
      <TestResults results={execution.assertions} />
    </div>
  );
}

function Outputs({ execution: { outputs } }: ExecutionProps) {
  return (
    <div className="padded">
      <NamedValues label="Captured outputs" title="Value" items={outputs}>
        {({ value }) => <Value text={value} />}
      </NamedValues>
    </div>
  );
}

const answered = ({ execution }: ExecutionProps) => Boolean(execution.response);
const hops = ({ execution }: ExecutionProps) => execution.response?.redirects.length ?? 0;
const captured = ({ execution }: ExecutionProps) => execution.outputs.length;
const tested = ({ execution }: ExecutionProps) => execution.assertions.length;
const logged = ({ execution }: ExecutionProps) => execution.console.length;

/** The parts of one execution. The first that applies is shown. */
export const executionTabs: Tab<ExecutionProps>[] = [
  {
    id: "problem",
    title: "Problem",
    Panel: Failure,
    when: ({ execution }) => !!execution.error && !execution.response,
  },
  {
    id: "messages",
    title: "Messages",
    Panel: StoredMessages,
    when: ({ execution }) => Boolean(execution.response?.stream),
    badge: ({ execution }) => formatCount(execution.response?.messages?.length ?? 0),
  },
  { id: "body", title: "Body", Panel: ResponseBody, when: answered },
  {
    id: "headers",
    title: "Headers",
    Panel: Headers,
    when: answered,
    badge: ({ execution }) => execution.response?.headers.length,
  },
  { id: "tests", title: "Tests", Panel: Tests, when: (props) => tested(props) > 0, badge: tested },
  { id: "console", title: "Console", Panel: Console, when: (props) => logged(props) > 0, badge: logged },
  { id: "redirects", title: "Redirects", Panel: Redirects, when: (props) => hops(props) > 0, badge: hops },
  { id: "outputs", title: "Captured", Panel: Outputs, when: (props) => captured(props) > 0, badge: captured },
  { id: "timing", title: "Timing", Panel: TimingTab, when: answered },
  { id: "request", title: "Request", Panel: SentRequest },
];

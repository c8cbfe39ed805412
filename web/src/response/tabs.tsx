import type { ReactNode } from "react";
import type { Execution, Header } from "../api/types";
import { TestResults } from "../assertions/TestResults";
import { StoredMessages } from "../messages/StoredMessages";
import { OriginText } from "../names/Ladder";
import { pickedHeader } from "../picking/checks";
import { ValueMenu } from "../picking/ValueMenu";
import { WireRequest } from "../preview/WireRequest";
import { Console } from "../scripts/Console";
import { TimingTab } from "../timing/TimingTab";
import { Badge } from "../ui/feedback";
import { formatCount } from "../ui/format";
import { EmptySecret, MaskedText, Value } from "../ui/MaskedText";
import { Section } from "../ui/Section";
import { Table } from "../ui/Table";
import type { Tab } from "../ui/Tabs";
import { Failure } from "./Failure";
import { RedirectHops } from "./RedirectHops";
import { ResponseBody } from "./ResponseBody";

export interface ExecutionProps {
  execution: Execution;
  fixes?: ReactNode;
}

function Pairs({ label, title, rows }: { label: string; title: string; rows: [name: string, shown: ReactNode][] }) {
  return (
    <Table label={label} columns={[{ title: "Name", width: "34%" }, { title }]}>
      {rows.map(([name, shown], index) => (
        <tr key={index}>
          <th scope="row">
            <code>
              <MaskedText text={name} />
            </code>
          </th>
          <td>{shown}</td>
        </tr>
      ))}
    </Table>
  );
}

export function HeadersTable({ headers }: { headers: Header[] }) {
  return (
    <div className="padded">
      <Pairs
        label="Response headers"
        title="Value"
        rows={headers.map(({ name, value }) => [
          name,
          <ValueMenu picked={pickedHeader({ name, value }, headers)}>
            <code>
              <MaskedText text={value} />
            </code>
          </ValueMenu>,
        ])}
      />
    </div>
  );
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
      <Pairs
        label="Captured outputs"
        title="Value"
        rows={outputs.map(({ name, value }) => [name, <Value text={value} />])}
      />
    </div>
  );
}

function SentRequest({ execution: { outcome, request, variables, overrides, warnings } }: ExecutionProps) {
  const emptySecrets = warnings.filter(({ code }) => code === "empty_secret").flatMap(({ names }) => names);
  const secretBadge = (name: string) =>
    emptySecrets.includes(name) ? <EmptySecret /> : <Badge tone="secret">Secret</Badge>;
  return (
    <div className="stack padded">
      <Section
        title={outcome === "blocked" ? "As it stood when it was blocked" : "As it left the hushpost server"}
        hint={overrides.length > 0 && `Overridden: ${overrides.join(", ")}. History keeps only the names of overrides.`}
      >
        <WireRequest request={request} />
      </Section>
      {variables.length > 0 && (
        <Pairs
          label="Variables used"
          title="Came from"
          rows={variables.map(({ name, origin, secret }) => [
            name,
            <>
              <OriginText origin={origin} /> {secret && secretBadge(name)}
            </>,
          ])}
        />
      )}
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

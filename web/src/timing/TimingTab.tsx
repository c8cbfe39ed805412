import "./timing.css";

import type { ExecutionProps } from "../response/tabs";
import { RedirectHops } from "../response/RedirectHops";
import { Section } from "../ui/Section";
import { CertificateFacts } from "./CertificateFacts";
import { ConnectionFacts } from "./ConnectionFacts";
import { Phases } from "./Phases";

/** Where the time of an execution went, and who answered it. */
export function TimingTab({ execution }: ExecutionProps) {
  const { response, timings, durationMs, startedAt } = execution;
  if (!response) return null;

  const certificate = response.peer?.certificate;
  const wasRedirected = response.redirects.length > 0;
  return (
    <div className="stack loose padded">
      <Section title="Time" hint={timings && wasRedirected && "Of the last request, after the redirects."}>
        {timings ? (
          <Phases timings={timings} totalMs={durationMs} />
        ) : (
          <p className="soft">This record is from before hushpost measured each phase.</p>
        )}
      </Section>
      <Section title="Connection">
        <ConnectionFacts execution={execution} response={response} />
      </Section>
      {certificate && (
        <Section title="Certificate">
          <CertificateFacts certificate={certificate} sentAt={startedAt} />
        </Section>
      )}
      {wasRedirected && (
        <Section title="Redirects">
          <RedirectHops hops={response.redirects} />
        </Section>
      )}
    </div>
  );
}

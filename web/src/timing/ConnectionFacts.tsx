import type { Execution, ResponseView } from "../api/types";
import { Fact } from "../ui/Fact";
import { MaskedText } from "../ui/MaskedText";

export function ConnectionFacts({ execution, response }: { execution: Execution; response: ResponseView }) {
  const { version, peer } = response;
  return (
    <dl className="facts">
      <Fact title="Protocol">{peer?.tlsVersion ? `${version} over ${peer.tlsVersion}` : version}</Fact>
      <Fact title="Sent from">{execution.via === "me" ? `${execution.actor}'s machine` : "The hushpost server"}</Fact>
      {peer?.address && (
        <Fact title="Address">
          <code>
            <MaskedText text={peer.address} />
          </code>
        </Fact>
      )}
    </dl>
  );
}

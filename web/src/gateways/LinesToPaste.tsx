import { useState } from "react";
import { Link } from "wouter";
import type { Gateway } from "../api/types";
import { Notice } from "../ui/feedback";
import { optionsOf, Segmented } from "../ui/fields";
import { Section } from "../ui/Section";
import { CopyableLines } from "./CopyableLines";
import { useGatewayPreview } from "./ownReach";
import { clients, snippetFor, type Client } from "./snippets";

const PATH_ENDS_IN_V1 = /^[^?]*\/v1\/*(\?|$)/;

const LAST_PLACEHOLDER = /\{\{\s*([\w.-]+)\s*\}\}\/*(\?|$)/;

/** Only an editor may have the whole URL previewed, so this goes by the value of the name that it ends in. */
function useEndsInV1(gateway: Gateway) {
  const preview = useGatewayPreview(gateway);
  const lastName = LAST_PLACEHOLDER.exec(gateway.url)?.[1];
  const lastValue = preview?.variables.find(({ name }) => name === lastName)?.value;
  return PATH_ENDS_IN_V1.test(gateway.url) || PATH_ENDS_IN_V1.test(lastValue ?? "");
}

export function LinesToPaste({ gateway, baseUrl }: { gateway: Gateway; baseUrl: string }) {
  const [client, setClient] = useState<Client>("curl");
  const endsInV1 = useEndsInV1(gateway);
  const isAnthropic = client === "anthropicPython" || client === "anthropicNode";

  return (
    <Section title="Lines to paste">
      <div className="row">
        <Segmented label="Client" value={client} options={optionsOf(clients)} onChange={setClient} />
      </div>
      <CopyableLines what="Lines" text={snippetFor(client, baseUrl, { endsInV1 })} />
      {isAnthropic && endsInV1 && (
        <Notice tone="warn">
          <p>
            This gateway's URL ends in <code>/v1</code>, and Anthropic's SDKs add that again. Take it off the URL.
          </p>
        </Notice>
      )}
      <p className="soft small">
        {client === "curl" && (
          <>
            Replace <code>PATH</code> with a path of the API.{" "}
          </>
        )}
        Set <code>HUSHPOST_TOKEN</code> to a service token of role runner or above, or to a{" "}
        <Link href="/account/tokens">personal token</Link>. It is never passed on. A token with limits must list this
        gateway.
      </p>
    </Section>
  );
}

import { useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { create } from "zustand";
import { persist } from "zustand/middleware";
import { curlQuery, portableQuery } from "../api/copyAs";
import type { Portable, SavedRequest } from "../api/types";
import { describeEnvironments } from "../environments/useEnvironments";
import { useCall } from "../request/useCall";
import { InfoDialog } from "../ui/dialogs";
import { Loaded, Notice } from "../ui/feedback";
import { CopyableText, Field, Segmented, Select } from "../ui/fields";
import { ReadOnly } from "../ui/readOnly";
import { rememberedAs } from "../ui/storage";
import { isWebSocketUrl } from "../websocket/urls";
import { languages, type Language } from "./languages";
import { shortfallsOf, snippetOf } from "./snippet";
import { gatewayCurlOf } from "./throughGateway";
import { useGateways } from "./useGateways";

const CURL = "curl";
const DIRECT = "direct";

const byId: Record<string, Language | undefined> = languages;

const languageOptions = [
  { value: CURL, label: "cURL" },
  ...Object.entries(languages).map(([value, { title }]) => ({ value, label: title })),
];

const useLastChoice = create(persist(() => ({ languageId: CURL }), rememberedAs("hushpost.copyAs")));

const DIRECT_HINT = "A secret is a placeholder here, for you to fill in. Scripts do not run.";
const GATEWAY_HINT =
  "Put a hushpost token of role runner or above in place of {{HUSHPOST_TOKEN}}. " +
  "The gateway adds the auth, under its own environments. Scripts do not run.";

function Shortfalls({ request, language }: { request: Portable; language: Language }) {
  const shortfalls = shortfallsOf(request, language);
  return shortfalls.length > 0 && <Notice tone="warn">{shortfalls.join(" ")}</Notice>;
}

/** It shows the code, since a page that is not served over HTTPS has no clipboard to put it in. */
export function CopyAsDialog({ saved }: { saved: SavedRequest }) {
  const { call, draft, environments, inUse, given } = useCall(saved);
  const portable = useQuery({ ...portableQuery(saved.id, call), enabled: !given.bodyProblem });
  const curl = useQuery({ ...curlQuery(saved.id, call), enabled: !given.bodyProblem });
  const { languageId } = useLastChoice();
  const [gatewayId, setGatewayId] = useState(DIRECT);

  // The other languages' HTTP clients open no WebSocket.
  const isWebSocket = isWebSocketUrl(portable.data?.url ?? draft.value.url);
  const language = isWebSocket ? undefined : byId[languageId];
  const gateways = useGateways(draft, portable.data);
  const passed = gateways.find(({ gateway }) => gateway.id === gatewayId)?.request;
  const request = passed ?? portable.data;

  const title = `Copy “${saved.name}”`;
  if (given.bodyProblem) {
    return (
      <InfoDialog title={title}>
        <Notice tone="bad">{given.bodyProblem} Mend it under Inputs.</Notice>
      </InfoDialog>
    );
  }

  function write() {
    if (language) return request && snippetOf(request, language);
    return passed ? gatewayCurlOf(passed) : curl.data;
  }

  const text = write();
  const what = language ? "Code" : "Command";
  const { error, refetch } = language ? portable : curl;
  const under = `${describeEnvironments(environments, inUse)}${draft.dirty ? ", with your unsaved edits" : ""}`;
  const routeOptions = [
    { value: DIRECT, label: "Straight to the API" },
    ...gateways.map(({ gateway }) => ({ value: gateway.id, label: `Through the gateway “${gateway.name}”` })),
  ];

  return (
    <InfoDialog wide title={title} copyable={text ? { what, text } : undefined}>
      <ReadOnly value={false}>
        {!isWebSocket && (
          <div className="row wrap">
            <Segmented
              label="Language"
              value={language ? languageId : CURL}
              options={languageOptions}
              onChange={(chosen) => useLastChoice.setState({ languageId: chosen })}
            />
          </div>
        )}
        {gateways.length > 0 && (
          <Select label="Route" value={passed ? gatewayId : DIRECT} options={routeOptions} onChange={setGatewayId} />
        )}
      </ReadOnly>
      <Loaded query={{ data: text, error, refetch }}>
        {(code) => (
          <Field label={under} hint={passed ? GATEWAY_HINT : DIRECT_HINT}>
            <CopyableText label={what} rows={14} value={code} />
          </Field>
        )}
      </Loaded>
      {request && language && <Shortfalls request={request} language={language} />}
    </InfoDialog>
  );
}

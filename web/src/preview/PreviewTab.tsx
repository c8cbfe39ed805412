import "./preview.css";

import { Link2 } from "lucide-react";
import { ConnectorNotice } from "../connector/ConnectorNotice";
import { needsConnector } from "../connector/problems";
import { viaSentences } from "../connector/via";
import { TYPE_AGAIN } from "../drafts/credentials";
import { DeletedChoiceNotices } from "../environments/DeletedChoiceNotices";
import { ENVIRONMENT_DELETED } from "../environments/deletedChoices";
import { InheritedHeaders } from "../headers/InheritedHeaders";
import { OutsideLimitsNotice } from "../limits/OutsideLimitsNotice";
import { useIsLimited } from "../limits/own";
import { isApprovalRequired, needsApproval } from "../request/approval";
import type { EditedRequest } from "../request/edited";
import type { OpenRequest } from "../request/useOpenRequest";
import { copyAsCode } from "../snippets/copyAs";
import { useMay } from "../team/permissions";
import { Button } from "../ui/Button";
import { EmptyState, ErrorNotice, Loading, Notice } from "../ui/feedback";
import { Section } from "../ui/Section";
import { Overrides } from "./Overrides";
import { Problems } from "./Problems";
import { VariablesInReach } from "./VariablesInReach";
import { EncodeHash, FillEmptySecrets, SecureCredentials } from "./WarningFixes";
import { WarningNotices } from "./WarningNotices";
import { EMPTY_SECRET, PLAIN_CREDENTIAL, UNUSED_OVERRIDE, URL_FRAGMENT } from "./warnings";
import { WireRequest } from "./WireRequest";

function hasGeneratedValues({ url, path, query, headers, body, messages }: EditedRequest) {
  return JSON.stringify([url, path, query, headers, body, messages]).includes("{{$");
}

export function PreviewTab(open: OpenRequest) {
  const {
    request,
    draft,
    preview,
    warnings,
    isPreviewAwaited,
    sendFrom,
    sending,
    deletedChoices,
    given,
    approval,
    environments,
    slotsOutsideLimits,
  } = open;
  const { data, error } = preview;
  const maySend = useMay("runner");
  const mayEdit = useMay("editor");
  const isLimited = useIsLimited();
  if (slotsOutsideLimits.length > 0) {
    return (
      <div className="stack padded">
        {slotsOutsideLimits.map((slot) => (
          <OutsideLimitsNotice key={slot} slot={slot} environments={environments} />
        ))}
      </div>
    );
  }
  if (error) {
    return (
      <div className="padded">
        <ErrorNotice title="There is no preview" error={error} />
      </div>
    );
  }
  if (!data) return <Loading />;
  if (!request.url) {
    return (
      <EmptyState icon={Link2} title="Enter a URL">
        What will be sent appears here as you type, with the reason for each value. Type <code>{"{{"}</code> in any
        field to use a variable, or paste a cURL command as the URL.
      </EmptyState>
    );
  }

  // These have notices of their own, with fixes that fit them.
  const unresolved = data.unresolved.filter(({ name }) => `{{${name}}}` !== TYPE_AGAIN);
  const otherWarnings = warnings.filter(({ code }) => code !== ENVIRONMENT_DELETED && code !== UNUSED_OVERRIDE);
  const connectorProblem = sendFrom.mayChoose ? data.errors.find(needsConnector) : undefined;
  const errors = data.errors.filter((each) => each !== connectorProblem && !isApprovalRequired(each));
  const copyAs = copyAsCode(draft.saved);
  const fixes = {
    [PLAIN_CREDENTIAL]: <SecureCredentials draft={draft} />,
    [EMPTY_SECRET]: <FillEmptySecrets variables={data.variables} warnings={warnings} />,
    [URL_FRAGMENT]: <EncodeHash draft={draft} />,
  };
  return (
    <div className="stack padded preview">
      {given.bodyProblem && (
        <Notice tone="bad">{given.bodyProblem} Mend it under Inputs. Until then this shows the saved one.</Notice>
      )}
      <Problems preview={{ unresolved, errors }} />
      {needsApproval(data) && !approval.letsShownPass && (
        <Notice tone="info">Under your limits, a person has to approve this request before it is sent.</Notice>
      )}
      {connectorProblem && !isPreviewAwaited && (
        <ConnectorNotice problem={connectorProblem} via={sendFrom.via} open={open} />
      )}
      <DeletedChoiceNotices choices={deletedChoices} />
      <WarningNotices warnings={otherWarnings} fixes={mayEdit ? fixes : undefined} />
      <Section
        title="What will be sent"
        hint={`${viaSentences[sendFrom.via]}${hasGeneratedValues(request) ? " Generated values are drawn again." : ""}`}
        action={
          <Button small variant="ghost" icon={copyAs.icon} onClick={copyAs.run}>
            {copyAs.label}
          </Button>
        }
      >
        <WireRequest request={data.request} />
      </Section>
      <InheritedHeaders headers={data.inheritedHeaders} />
      <VariablesInReach variables={data.variables} />
      {maySend && !isLimited && (
        <Overrides requestId={request.id} overrides={sending.overrides} warnings={data.warnings} />
      )}
    </div>
  );
}

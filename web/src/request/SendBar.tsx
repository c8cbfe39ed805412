import { ChevronDown, CircleAlert, CircleCheck, Pencil, SendHorizontal, ShieldAlert, Timer } from "lucide-react";
import { EnvironmentPickers } from "../environments/EnvironmentPickers";
import { AskedPicker } from "../libraries/AskedPicker";
import { PaintedText } from "../names/PaintedText";
import { TemplateField } from "../names/TemplateField";
import { useMay } from "../team/roles";
import { NameDialog } from "../things/NameDialog";
import { pasteCurl } from "../transfer/pasteCurl";
import { Button } from "../ui/Button";
import { openDialog } from "../ui/dialogs";
import { Badge } from "../ui/feedback";
import { count } from "../ui/format";
import { MOD } from "../ui/hooks";
import { Menu, MenuActions, MenuChoice, MenuSeparator } from "../ui/Menu";
import { Method } from "../ui/Method";
import { useReadOnly } from "../ui/readOnly";
import { updateSending } from "./sending";
import type { OpenRequest } from "./useOpenRequest";

const methods = ["GET", "POST", "PUT", "PATCH", "DELETE", "HEAD", "OPTIONS"].map((value) => ({ value, label: value }));

function MethodPicker({ method, onChange }: { method: string; onChange: (method: string) => void }) {
  const other = () =>
    openDialog(<NameDialog title="Another method" submitLabel="Use" initial={method} onSubmit={onChange} />);
  if (useReadOnly())
    return (
      <span className="row method-picker">
        <Method method={method} />
      </span>
    );
  return (
    <Menu
      align="start"
      trigger={
        <button type="button" className="row method-picker" aria-label={`Method: ${method}`}>
          <Method method={method} />
          <ChevronDown />
        </button>
      }
    >
      <MenuChoice label="Method" value={method} options={methods} onChange={onChange} />
      <MenuSeparator />
      <MenuActions groups={[[{ label: "Another method", icon: Pencil, run: other }]]} />
    </Menu>
  );
}

/** One line on what Send would do now. It opens the whole preview. */
function Outlook({ request, preview, sending, guarded }: OpenRequest) {
  const { data, error } = preview;
  const problems = data ? data.unresolved.length + data.errors.length : 0;
  return (
    <button
      type="button"
      className="row grow outlook"
      title="Show the preview"
      onClick={() => updateSending(request.id, { resultTab: "preview" })}
    >
      {error && (
        <Badge tone="bad" icon={CircleAlert}>
          No preview
        </Badge>
      )}
      {data && !request.url && <Badge>No URL yet</Badge>}
      {data &&
        request.url &&
        (data.ready ? (
          <Badge tone="good" icon={CircleCheck}>
            Ready
          </Badge>
        ) : (
          <Badge tone="bad" icon={CircleAlert}>
            {count(problems, "problem")}
          </Badge>
        ))}
      {guarded.length > 0 && (
        <Badge tone="warn" icon={ShieldAlert}>
          Protected
        </Badge>
      )}
      {sending.overrides.length > 0 && (
        <Badge tone="info" icon={Timer}>
          {count(sending.overrides.length, "override")}
        </Badge>
      )}
      {data && request.url && (
        <code className="soft truncate">
          <PaintedText text={data.request.url.slice(0, 400)} />
        </code>
      )}
    </button>
  );
}

export function SendBar(open: OpenRequest) {
  const { request, draft, environments, sending, send } = open;
  const maySend = useMay("runner");
  const mayEdit = useMay("editor");
  return (
    <div className="send-bar stack tight">
      <div className="row">
        <div className="url-box grow" onPasteCapture={(event) => mayEdit && pasteCurl(event, draft)}>
          <MethodPicker method={request.method} onChange={(method) => draft.change({ method })} />
          <TemplateField
            label="URL"
            autoFocus={!request.url}
            placeholder="https://api.example.com/orders/{{id}}, or paste a cURL command"
            value={request.url}
            onChange={(url) => draft.change({ url })}
          />
        </div>
        {maySend && (
          <Button
            variant="primary"
            className="send"
            icon={SendHorizontal}
            busy={sending.busy}
            title={`Send from the hushpost server (${MOD}+Enter)`}
            onClick={send}
          >
            Send
          </Button>
        )}
      </div>
      <div className="row">
        <Outlook {...open} />
        <AskedPicker projectId={request.projectId} />
        <EnvironmentPickers
          environments={environments}
          request={{ selected: request, select: mayEdit ? draft.change : undefined }}
        />
      </div>
    </div>
  );
}

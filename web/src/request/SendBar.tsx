import clsx from "clsx";
import { ChevronDown, Pencil } from "lucide-react";
import { EnvironmentControl } from "../environments/EnvironmentControl";
import { TemplateField } from "../names/TemplateField";
import { useMay } from "../team/permissions";
import { NameDialog } from "../things/NameDialog";
import { pasteCurl } from "../transfer/pasteCurl";
import { openDialog } from "../ui/dialogs";
import { Menu, MenuActions, MenuChoice, MenuSeparator } from "../ui/Menu";
import { Method } from "../ui/Method";
import { useReadOnly } from "../ui/readOnly";
import { WEBSOCKET_METHOD } from "../websocket/urls";
import { METHODS } from "./methods";
import { Outlook } from "./Outlook";
import { SendButtons } from "./SendButtons";
import { SendOptions } from "./SendOptions";
import type { OpenRequest } from "./useOpenRequest";

const methods = METHODS.map((value) => ({ value, label: value }));

function FixedMethod({ method }: { method: string }) {
  return (
    <span className="row method-picker">
      <Method method={method} />
    </span>
  );
}

function MethodPicker({ method, onChange }: { method: string; onChange: (method: string) => void }) {
  const other = () =>
    openDialog(<NameDialog title="Another method" submitLabel="Use" initial={method} onSubmit={onChange} />);
  if (useReadOnly()) return <FixedMethod method={method} />;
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

export function SendBar(open: OpenRequest) {
  const { request, draft, environments, protectedNames, isWebSocket } = open;
  const maySend = useMay("runner");
  const mayEdit = useMay("editor");
  return (
    <div className={clsx("send-bar stack tight", { protected: protectedNames.length > 0 })}>
      <div className="row wrap">
        <div className="url-box grow" onPasteCapture={(event) => mayEdit && pasteCurl(event, draft)}>
          {isWebSocket ? (
            <FixedMethod method={WEBSOCKET_METHOD} />
          ) : (
            <MethodPicker method={request.method} onChange={(method) => draft.change({ method })} />
          )}
          <TemplateField
            label="URL"
            autoFocus={!request.url}
            placeholder="https://api.example.com/orders/{{id}}, or paste a cURL command"
            value={request.url}
            onChange={(url) => draft.change({ url })}
          />
        </div>
        <div className="row send-controls">
          <EnvironmentControl
            environments={environments}
            request={{ selected: request, select: mayEdit ? draft.change : undefined }}
          />
          {maySend && <SendButtons {...open} />}
        </div>
      </div>
      <div className="row">
        <Outlook {...open} />
        <SendOptions {...open} />
      </div>
    </div>
  );
}

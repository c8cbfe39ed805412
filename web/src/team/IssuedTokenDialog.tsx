import { Copy } from "lucide-react";
import { useState } from "react";
import { Button } from "../ui/Button";
import { InfoDialog } from "../ui/dialogs";
import { CopyableText, Field, optionsOf, Segmented } from "../ui/fields";
import { copy } from "../ui/toasts";

type Tools = "general" | "requests";

const toolOptions = optionsOf<Tools>({ general: "General tools", requests: "A tool for each request" });
const paths: Record<Tools, string> = { general: "/mcp", requests: "/mcp?tools=requests" };
const hints: Record<Tools, string> = {
  general: "Paste them into an agent's MCP settings. A few tools find, describe and send the requests in reach.",
  requests: "Paste them into an agent's MCP settings. Each request in reach, 100 at most, is a tool of its own.",
};

function mcpSettings(token: string, tools: Tools) {
  const hushpost = {
    type: "http",
    url: location.origin + paths[tools],
    headers: { Authorization: `Bearer ${token}` },
  };
  return JSON.stringify({ mcpServers: { hushpost } }, null, 2);
}

/** Shows a token that the server will not give again. It is forgotten when the dialog closes. */
export function IssuedTokenDialog({ name, token }: { name: string; token: string }) {
  const [tools, setTools] = useState<Tools>("general");
  const settings = mcpSettings(token, tools);
  const copyButtons = (
    <>
      <Button icon={Copy} onClick={() => copy(token, "Token")}>
        Copy the token
      </Button>
      <Button icon={Copy} onClick={() => copy(settings, "MCP settings")}>
        Copy MCP settings
      </Button>
    </>
  );

  return (
    <InfoDialog wide title={`The token “${name}”`} action={copyButtons}>
      <Field label="Token" hint="It is shown this once. Commands read it from HUSHPOST_TOKEN.">
        <CopyableText label="Token" rows={2} value={token} />
      </Field>
      <Field label="MCP settings" hint={hints[tools]}>
        <div className="row">
          <Segmented label="Tools" value={tools} options={toolOptions} onChange={setTools} />
        </div>
        <CopyableText label="MCP settings" rows={11} value={settings} />
      </Field>
    </InfoDialog>
  );
}

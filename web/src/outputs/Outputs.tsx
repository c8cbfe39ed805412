import { useQuery } from "@tanstack/react-query";
import { KeyRound, Pencil, Plus, X } from "lucide-react";
import { clearOutput, clearOutputs, outputsQuery } from "../api/outputs";
import type { NewOutput, Output } from "../api/types";
import { describe, type Environments } from "../environments/useEnvironments";
import { useIsLimited } from "../limits/own";
import { Button, IconButton } from "../ui/Button";
import { confirm, openDialog } from "../ui/dialogs";
import { count, formatTime } from "../ui/format";
import { Listing } from "../ui/Listing";
import { Value } from "../ui/MaskedText";
import { Table } from "../ui/Table";
import { attempt } from "../ui/toasts";
import { OutputDialog } from "./OutputDialog";

const sources: Record<Output["source"], string> = { capture: "Captured", manual: "By hand", script: "By a script" };
const columns = [
  { title: "Name" },
  { title: "Value" },
  { title: "Under" },
  { title: "Set" },
  { title: "Expires" },
  { title: "Actions", untitled: true, width: 68 },
];
const ABOUT =
  "Values that your requests captured, or that you set. They are yours alone, and most win over environments.";

function origin({ source, scope }: Output) {
  return scope ? `${sources[source]}, in the ${scope}` : sources[source];
}

function editable({ name, value, secret, workspaceEnvironmentId, projectEnvironmentId }: Output): NewOutput {
  return { name, value: secret ? "" : value, secret, workspaceEnvironmentId, projectEnvironmentId };
}

export function Outputs({ projectId, environments }: { projectId: string; environments: Environments }) {
  const query = useQuery(outputsQuery(projectId));
  const isLimited = useIsLimited();
  const edit = (initial?: NewOutput) =>
    openDialog(<OutputDialog projectId={projectId} environments={environments} initial={initial} />);
  const amount = query.data?.length ?? 0;
  const clearAll = () =>
    confirm(
      "Clear your outputs?",
      `This clears ${count(amount, "output")}, under all environments. Other people keep theirs.`,
      "Clear",
      () => clearOutputs(projectId),
    );
  const actions = (
    <>
      {amount > 0 && (
        <Button variant="ghost" onClick={clearAll}>
          Clear all
        </Button>
      )}
      {!isLimited && (
        <Button icon={Plus} onClick={() => edit()}>
          Set an output
        </Button>
      )}
    </>
  );

  return (
    <Listing
      query={query}
      icon={KeyRound}
      title="Your outputs"
      none="You have no outputs here"
      about={ABOUT}
      action={actions}
    >
      {(outputs) => (
        <Table label="Your outputs" columns={columns}>
          {outputs.map((output) => (
            <tr key={output.id}>
              <th scope="row">
                <code>{output.name}</code>
              </th>
              <td>
                {output.unset ? (
                  <span className="soft">Unset, which hides the saved value</span>
                ) : (
                  <Value text={output.value} />
                )}
              </td>
              <td>{describe(environments, output)}</td>
              <td title={formatTime(output.updatedAt)}>{origin(output)}</td>
              <td className="soft">{output.expiresAt ? formatTime(output.expiresAt) : "Never"}</td>
              <td className="control">
                <div className="row tight">
                  {!isLimited && (
                    <IconButton icon={Pencil} label={`Replace ${output.name}`} onClick={() => edit(editable(output))} />
                  )}
                  <IconButton
                    icon={X}
                    label={`Clear ${output.name}`}
                    onClick={() => attempt(clearOutput(projectId, output.id))}
                  />
                </div>
              </td>
            </tr>
          ))}
        </Table>
      )}
    </Listing>
  );
}

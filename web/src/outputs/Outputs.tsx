import { useQuery } from "@tanstack/react-query";
import { Pencil, Plus, X } from "lucide-react";
import { clearOutput, clearOutputs, outputsQuery } from "../api/outputs";
import type { NewOutput, Output } from "../api/types";
import { describeEnvironments, type Environments } from "../environments/useEnvironments";
import { useIsLimited } from "../limits/own";
import { Button, IconButton } from "../ui/Button";
import { confirm, openDialog } from "../ui/dialogs";
import { Loaded } from "../ui/feedback";
import { count, formatTime } from "../ui/format";
import { Value } from "../ui/MaskedText";
import { Section } from "../ui/Section";
import { StackingTable } from "../ui/StackingTable";
import { attempt } from "../ui/toasts";
import { OutputDialog } from "./OutputDialog";

const sources: Record<Output["source"], string> = { capture: "Captured", manual: "By hand", script: "By a script" };
const columns = [
  { title: "Name" },
  { title: "Value" },
  { title: "Environments" },
  { title: "Set" },
  { title: "Expires" },
  { title: "Actions", untitled: true, width: 68 },
];
const ABOUT =
  "Only you have these: what your sends captured, and what you set here, such as your own API key. A request uses one as {{name}}, and most win over the team's variables.";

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
      "Clear your values?",
      `This clears ${count(amount, "value")}, under all environments. Other people keep theirs.`,
      "Clear",
      () => clearOutputs(projectId),
    );
  const actions = (
    <div className="row">
      {amount > 0 && (
        <Button small variant="ghost" aria-label="Clear all values" onClick={clearAll}>
          Clear all
        </Button>
      )}
      {!isLimited && (
        <Button small icon={Plus} onClick={() => edit()}>
          Add a value
        </Button>
      )}
    </div>
  );

  return (
    <Section title="Values" hint={ABOUT} action={actions}>
      <Loaded query={query}>
        {(outputs) =>
          outputs.length === 0 ? (
            <p className="panel soft">You have no values here.</p>
          ) : (
            <StackingTable label="Your values" columns={columns}>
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
                  <td>{describeEnvironments(environments, output)}</td>
                  <td title={formatTime(output.updatedAt)}>{origin(output)}</td>
                  <td className="soft">{output.expiresAt ? formatTime(output.expiresAt) : "Never"}</td>
                  <td className="control">
                    <div className="row tight">
                      {!isLimited && (
                        <IconButton
                          icon={Pencil}
                          label={`Replace ${output.name}`}
                          onClick={() => edit(editable(output))}
                        />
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
            </StackingTable>
          )
        }
      </Loaded>
    </Section>
  );
}

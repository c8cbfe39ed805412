import { useQueries, useQuery } from "@tanstack/react-query";
import clsx from "clsx";
import { Layers, Plus } from "lucide-react";
import { useState } from "react";
import { Link } from "wouter";
import { mergeLists } from "../api/mergeLists";
import { environmentsQuery, type EnvironmentOwner } from "../api/things";
import type { Environment, Variable } from "../api/types";
import { variablesQuery } from "../api/variables";
import { defineVariable } from "../names/defineVariable";
import { newEnvironment } from "../things/actions";
import { linkTo } from "../things/kinds";
import { ImportButton } from "../transfer/openImport";
import { Button } from "../ui/Button";
import { Badge, EmptyState, ErrorNotice, Loaded, Loading } from "../ui/feedback";
import { CheckField } from "../ui/fields";
import { EmptySecret, MaskedText } from "../ui/MaskedText";
import { useReadOnly } from "../ui/readOnly";
import { Section } from "../ui/Section";
import { Table } from "../ui/Table";
import { editVariable } from "../variables/VariableDialog";
import { withDistinctNames } from "./distinctNames";

interface CellProps {
  name: string;
  environment: Environment;
  variable?: Variable;
  /** Whether another environment keeps this name secret. */
  secret: boolean;
}

function CellValue({ variable }: { variable: Variable }) {
  if (variable.empty) {
    return (
      <span>
        <EmptySecret />
      </span>
    );
  }
  if (!variable.value) return <em className="soft">empty</em>;
  return (
    <code className="truncate">
      <MaskedText text={variable.value.slice(0, 200)} />
    </code>
  );
}

function Cell({ name, environment, variable, secret }: CellProps) {
  const readOnly = useReadOnly();
  const open = () =>
    variable
      ? editVariable(variable)
      : defineVariable({ name, secret }, { scopes: [{ value: environment.id, label: environment.name }] });
  return (
    <td className="compare-cell">
      <button
        type="button"
        className={clsx("row", { off: variable?.enabled === false })}
        disabled={readOnly}
        title={readOnly ? undefined : `${variable ? "Edit" : "Define"} ${name} in ${environment.name}`}
        onClick={open}
      >
        {!variable && (
          <span>
            <Badge tone="warn" icon={readOnly ? undefined : Plus}>
              Missing
            </Badge>
          </span>
        )}
        {variable && <CellValue variable={variable} />}
        {variable?.literal && <Badge>Literal</Badge>}
        {variable?.enabled === false && <Badge tone="warn">Disabled</Badge>}
      </button>
    </td>
  );
}

function Comparison({ environments }: { environments: Environment[] }) {
  const [onlyMissing, setOnlyMissing] = useState(false);
  const variables = useQueries({ queries: environments.map(({ id }) => variablesQuery(id)), combine: mergeLists });
  if (variables.pending) return <Loading />;
  if (variables.error) return <ErrorNotice error={variables.error} />;

  const byName = new Map<string, Variable[]>();
  for (const variable of variables.items) byName.set(variable.name, [...(byName.get(variable.name) ?? []), variable]);
  const rows = [...byName]
    .filter(([, defined]) => !onlyMissing || defined.filter(({ enabled }) => enabled).length < environments.length)
    .sort(([a], [b]) => a.localeCompare(b));
  const columns = environments.map((each) => ({
    title: each.name,
    heading: <Link href={linkTo(each)}>{each.name}</Link>,
  }));

  return (
    <>
      <Table
        label="Environments side by side"
        minWidth={120 + 160 * columns.length}
        columns={[{ title: "Name", width: "min(200px, 30vw)" }, ...columns]}
      >
        {rows.map(([name, defined]) => (
          <tr key={name}>
            <th scope="row">
              <code>{name}</code>
            </th>
            {environments.map((environment) => (
              <Cell
                key={environment.id}
                name={name}
                environment={environment}
                variable={defined.find(({ scopeId }) => scopeId === environment.id)}
                secret={defined.some(({ secret }) => secret)}
              />
            ))}
          </tr>
        ))}
        {rows.length === 0 && (
          <tr>
            <td className="soft" colSpan={columns.length + 1}>
              {byName.size > 0
                ? "Every environment defines every name."
                : "No variables yet. Open an environment to add some."}
            </td>
          </tr>
        )}
      </Table>
      <CheckField
        label="Show only names that are missing or disabled somewhere"
        disabled={false}
        value={onlyMissing}
        onChange={setOnlyMissing}
      />
    </>
  );
}

export function CompareTab({ owner }: { owner: EnvironmentOwner }) {
  const query = useQuery(environmentsQuery(owner));
  const create = !useReadOnly() && (
    <div className="row">
      <ImportButton into={owner.id} forEnvironments />
      <Button icon={Plus} onClick={newEnvironment(owner).run}>
        New environment
      </Button>
    </div>
  );
  return (
    <Loaded query={query}>
      {(environments) =>
        environments.length === 0 ? (
          <EmptyState icon={Layers} title="No environments yet" action={create}>
            An environment gives the same names other values: one for staging, one for production.
            {create && " Import takes one from Postman or a .env file."}
          </EmptyState>
        ) : (
          <div className="padded">
            <Section
              title="Environments"
              hint={create && "Choose a value to edit it, or an environment to open it."}
              action={create}
            >
              <Comparison environments={withDistinctNames(environments)} />
            </Section>
          </div>
        )
      }
    </Loaded>
  );
}

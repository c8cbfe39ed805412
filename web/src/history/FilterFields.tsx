import { useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { membersQuery } from "../api/team";
import { slotOwners, slots } from "../environments/slots";
import type { Environments } from "../environments/useEnvironments";
import { Field, SelectField, TextField } from "../ui/fields";
import { changeSearch } from "../ui/search";
import { ME, namedStatusOf, periodOf, periods, statuses, type HistoryFilter } from "./filter";
import { SettlingInput } from "./SettlingInput";

const ANY = "";
/** The option that brings up fields to type in. */
const TYPED = "typed";

interface FieldProps {
  filter: HistoryFilter;
}

function StatusField({ filter }: FieldProps) {
  const [code, setCode] = useState(namedStatusOf(filter) ? undefined : filter.status);

  function choose(value: string) {
    setCode(value === TYPED ? "" : undefined);
    changeSearch({ status: value === TYPED ? ANY : value });
  }

  function type(text: string) {
    setCode(text);
    changeSearch({ status: /^[1-9]\d\d$/.test(text) ? text : ANY });
  }

  return (
    <div className="columns">
      <SelectField
        label="Status"
        value={code === undefined ? (filter.status ?? ANY) : TYPED}
        options={[{ value: ANY, label: "Any" }, ...statuses, { value: TYPED, label: "One code" }]}
        onChange={choose}
      />
      {code !== undefined && (
        <TextField label="Code" inputMode="numeric" maxLength={3} placeholder="404" value={code} onChange={type} />
      )}
    </div>
  );
}

/** A time as a `datetime-local` field spells it. */
function localTimeOf(time: string | undefined) {
  const date = new Date(time ?? "");
  if (Number.isNaN(date.getTime())) return "";

  date.setMinutes(date.getMinutes() - date.getTimezoneOffset());
  return date.toISOString().slice(0, "2000-01-01T00:00".length);
}

function MomentField({ filter, field, label }: FieldProps & { field: "from" | "to"; label: string }) {
  const [text, setText] = useState(() => localTimeOf(filter[field]));

  function type(typed: string) {
    setText(typed);
    changeSearch({ [field]: typed && new Date(typed).toISOString() });
  }

  return <TextField label={label} type="datetime-local" max="9999-01-01T00:00" value={text} onChange={type} />;
}

function TimeField({ filter }: FieldProps) {
  const [isTyped, setIsTyped] = useState(Boolean(filter.from ?? filter.to));

  function choose(value: string) {
    setIsTyped(value === TYPED);
    changeSearch({ within: value === TYPED ? ANY : value, from: ANY, to: ANY });
  }

  return (
    <>
      <SelectField
        label="Time"
        value={isTyped ? TYPED : (periodOf(filter)?.value ?? ANY)}
        options={[{ value: ANY, label: "Any" }, ...periods, { value: TYPED, label: "Between two times" }]}
        onChange={choose}
      />
      {isTyped && <MomentField filter={filter} field="from" label="From" />}
      {isTyped && <MomentField filter={filter} field="to" label="Until" />}
    </>
  );
}

interface FilterFieldsProps extends FieldProps {
  environments: Environments;
  /** Those in the list. They may be tokens or former members. */
  actors: string[];
}

function PersonField({ filter: { person = ANY }, environments, actors }: FilterFieldsProps) {
  const members = useQuery(membersQuery(environments.ownerIds.workspaceEnvironmentId)).data ?? [];
  const [actorsAtFirst] = useState([person, ...actors]);
  const known = new Set([...members.map(({ name }) => name), ...actorsAtFirst]);
  const names = [...known].filter((name) => name !== ANY && name !== ME).sort((a, b) => a.localeCompare(b));

  return (
    <SelectField
      label="Person"
      value={person}
      options={[
        { value: ANY, label: "Anyone" },
        { value: ME, label: "Me" },
        ...names.map((name) => ({ value: name, label: name })),
      ]}
      onChange={(value) => changeSearch({ person: value })}
    />
  );
}

function EnvironmentField({ filter: { environment = ANY }, environments }: FilterFieldsProps) {
  const hasBothLevels = slots.every((slot) => environments.lists[slot].length > 0);
  const options = slots.flatMap((slot) =>
    environments.lists[slot].map(({ id, name }) => ({
      value: id,
      label: hasBothLevels ? `${name} (${slotOwners[slot]})` : name,
    })),
  );

  const isGone = environment !== ANY && !options.some(({ value }) => value === environment);
  if (isGone) options.push({ value: environment, label: environments.nameOf(environment) });
  if (options.length === 0) return null;

  return (
    <SelectField
      label="Environment"
      value={environment}
      options={[{ value: ANY, label: "Any" }, ...options]}
      onChange={(value) => changeSearch({ environment: value })}
    />
  );
}

export function FilterFields(props: FilterFieldsProps) {
  const { filter } = props;
  return (
    <>
      <StatusField filter={filter} />
      <PersonField {...props} />
      <EnvironmentField {...props} />
      <TimeField filter={filter} />
      <Field label="URL contains">
        <SettlingInput label="URL contains" value={filter.url ?? ""} onChange={(url) => changeSearch({ url })} />
      </Field>
    </>
  );
}

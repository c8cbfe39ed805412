import { useState, type ReactNode } from "react";
import { Link } from "wouter";
import type { Auth, EffectiveAuth } from "../api/types";
import { linkToScope } from "../things/kinds";
import { Notice } from "../ui/feedback";
import { SelectField } from "../ui/fields";
import { schemes } from "./schemes";

interface AuthEditorProps {
  auth: Auth;
  onChange: (auth: Auth) => void;
  /** What "Inherit" comes to here. */
  inherited: ReactNode;
  /** Stands above the fields. */
  children?: ReactNode;
}

type AnyFields = (props: { auth: Auth; change: (part: object) => void }) => ReactNode;

const options = Object.values(schemes).map(({ blank, title }) => ({ value: blank.type, label: title }));

export function AuthEditor({ auth, onChange, inherited, children }: AuthEditorProps) {
  // Trying another type and coming back keeps what was typed.
  const [earlier, setEarlier] = useState<Partial<Record<Auth["type"], Auth>>>({});
  const Fields = schemes[auth.type].Fields as AnyFields | undefined;

  function setType(type: Auth["type"]) {
    setEarlier({ ...earlier, [auth.type]: auth });
    onChange(earlier[type] ?? schemes[type].blank);
  }

  return (
    <div className="stack padded narrow">
      <SelectField label="Auth type" value={auth.type} options={options} onChange={setType} />
      {children}
      {Fields && <Fields auth={auth} change={(part) => onChange({ ...auth, ...part })} />}
      {auth.type === "inherit" && inherited && <Notice tone="plain">{inherited}</Notice>}
      {auth.type === "none" && <p className="soft">No auth is sent, whatever a folder or the project above sets.</p>}
    </div>
  );
}

export function InheritedAuth({ auth: { type, from } }: { auth: EffectiveAuth }) {
  if (!from?.scopeId) return <p>No folder above sets auth, nor does the project, so none is sent.</p>;
  const title = options.find(({ value }) => value === type)?.label ?? type;
  return (
    <p>
      <strong>{title}</strong>, inherited from <Link href={linkToScope(from.scopeId, "auth")}>{from.scopeName}</Link>.
    </p>
  );
}

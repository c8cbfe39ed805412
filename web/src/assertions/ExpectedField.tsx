import "./assertions.css";

import equal from "fast-deep-equal";
import { useState } from "react";
import type { Assertion } from "../api/types";
import { TemplateField } from "../names/TemplateField";
import { optionsOf, Select } from "../ui/fields";
import { textOf, valueOf } from "./expected";
import { ExpectedTypeField } from "./ExpectedTypeField";

const types = ["string", "number", "integer", "boolean", "array", "object", "null"];
const presence = optionsOf({ yes: "Yes", no: "No" });

interface ExpectedFieldProps {
  label: string;
  assertion: Assertion;
  onChange: (value: unknown) => void;
}

export function ExpectedField({ label, assertion, onChange }: ExpectedFieldProps) {
  // `1.0` must stay on screen on the way to `1.05`, although its value is 1.
  const [typed, setTyped] = useState("");
  const { op, value } = assertion;

  if (op === "exists") {
    return (
      <Select
        label={label}
        options={presence}
        value={value === false ? "no" : "yes"}
        onChange={(there) => onChange(there === "yes" ? null : false)}
      />
    );
  }
  if (op === "type") {
    const options = [...new Set([...types, String(value)])].map((type) => ({ value: type, label: type }));
    return <Select label={label} options={options} value={String(value)} onChange={onChange} />;
  }

  const showsType = value !== "" && op !== "schema" && op !== "matches";
  return (
    <div className="expected">
      <TemplateField
        multiline
        label={label}
        placeholder={op === "schema" ? '{"type": "object"}' : "Expected"}
        value={equal(valueOf(typed, assertion), value) ? typed : textOf(assertion)}
        onChange={(text) => {
          setTyped(text);
          onChange(valueOf(text, assertion));
        }}
      />
      {showsType && (
        <ExpectedTypeField label={`Type of ${label.toLowerCase()}`} assertion={assertion} onChange={onChange} />
      )}
    </div>
  );
}

import type { Assertion } from "../api/types";
import { Select } from "../ui/fields";
import { otherReading, typeOf, type ExpectedType } from "./expected";

const titles: Record<ExpectedType, string> = {
  text: "text",
  number: "number",
  boolean: "boolean",
  json: "JSON",
  either: "either",
};

const EITHER = "A placeholder's value compares with text, and with the number or boolean that it spells.";

interface ExpectedTypeProps {
  label: string;
  assertion: Assertion;
  onChange: (value: unknown) => void;
}

/** Says what the expected value is compared as, and lets the person choose where its spelling allows two types. */
export function ExpectedTypeField({ label, assertion, onChange }: ExpectedTypeProps) {
  const type = typeOf(assertion);
  const other = otherReading(assertion);

  if (!other) {
    return (
      <span className="expected-type" title={type === "either" ? EITHER : undefined}>
        {titles[type]}
      </span>
    );
  }

  const options = [type, typeOf(other)].sort().map((value) => ({ value, label: titles[value] }));
  return <Select label={label} options={options} value={type} onChange={() => onChange(other.value)} />;
}

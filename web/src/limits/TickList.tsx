import { useState } from "react";
import { CheckField } from "../ui/fields";

export const toggled = (list: string[], item: string) =>
  list.includes(item) ? list.filter((each) => each !== item) : [...list, item];

interface TickListProps {
  options: { value: string; label: string }[];
  value: string[];
  /** The label of a ticked value that is not among the options, such as a deleted id. */
  labelOfOther: (value: string) => string;
  onChange: (value: string[]) => void;
}

export function TickList({ options, value, labelOfOther, onChange }: TickListProps) {
  // One that is unticked by mistake stays on the list.
  const [initial] = useState(value);
  const others = [...new Set([...initial, ...value])]
    .filter((each) => !options.some((option) => option.value === each))
    .map((each) => ({ value: each, label: labelOfOther(each) }));

  return (
    <div className="row wrap tick-list">
      {[...options, ...others].map((option) => (
        <CheckField
          key={option.value}
          label={option.label}
          value={value.includes(option.value)}
          onChange={() => onChange(toggled(value, option.value))}
        />
      ))}
    </div>
  );
}

import "./inputs.css";

import { Checkbox } from "../ui/fields";
import type { RowColumn } from "../ui/RowsTable";
import type { RowPlace } from "./declared";
import { InputRules } from "./InputRules";
import type { Declared, InputRulesProps } from "./RulesForm";

/** Makes a JSON body an input. Its rules stay while it is none, and are back with the tick. */
export function InputTick(props: InputRulesProps) {
  const { label, declared, onChange } = props;
  return (
    <div className="input-tick">
      <label className="row" title="Whoever may send the request may set this.">
        <Checkbox
          label={label}
          value={Boolean(declared.input)}
          onChange={(input) => onChange({ input: input || undefined })}
        />
        Input
      </label>
      {declared.input && <InputRules {...props} />}
    </div>
  );
}

export function detailsColumn(place: RowPlace): RowColumn<Declared> {
  return {
    title: "Details",
    untitled: true,
    control: true,
    width: 30,
    cell: (row, change, label) => <InputRules label={label} place={place} declared={row} onChange={change} />,
  };
}

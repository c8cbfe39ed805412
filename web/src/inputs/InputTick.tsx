import "./inputs.css";

import { Checkbox } from "../ui/fields";
import type { RowColumn } from "../ui/RowsTable";
import type { RowPlace } from "./declared";
import { InputRules, type Declared, type InputRulesProps } from "./InputRules";

/** Makes a row or a JSON body an input. Its rules stay while it is none, and are back with the tick. */
export function InputTick({ caption, ...props }: InputRulesProps & { caption?: string }) {
  const { label, declared, onChange } = props;
  return (
    <div className="input-tick">
      <label className="row" title="Whoever may send the request may set this.">
        <Checkbox
          label={label}
          value={Boolean(declared.input)}
          onChange={(input) => onChange({ input: input || undefined })}
        />
        {caption}
      </label>
      {declared.input && <InputRules {...props} />}
    </div>
  );
}

export function inputColumn(place: RowPlace): RowColumn<Declared> {
  return {
    title: "Input",
    control: true,
    width: 62,
    cell: (row, change, label) => <InputTick label={label} place={place} declared={row} onChange={change} />,
  };
}

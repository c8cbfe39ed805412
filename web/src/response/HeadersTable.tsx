import type { Header } from "../api/types";
import { pickedHeader } from "../picking/checks";
import { ValueMenu } from "../picking/ValueMenu";
import { MaskedText } from "../ui/MaskedText";
import { NamedValues } from "./NamedValues";

export function HeadersTable({ headers }: { headers: Header[] }) {
  return (
    <div className="padded">
      <NamedValues label="Response headers" title="Value" items={headers}>
        {(header) => (
          <ValueMenu picked={pickedHeader(header, headers)}>
            <code>
              <MaskedText text={header.value} />
            </code>
          </ValueMenu>
        )}
      </NamedValues>
    </div>
  );
}

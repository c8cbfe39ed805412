import { Fragment } from "react";
import type { Redirect } from "../api/types";
import { count } from "../ui/format";
import { MaskedText } from "../ui/MaskedText";
import { Table } from "../ui/Table";
import { StatusCode } from "./Status";

function HopHeaders({ hop: { headers = [] } }: { hop: Redirect }) {
  // Older history has none.
  if (headers.length === 0) return null;
  return (
    <tr className="note">
      <td colSpan={2}>
        <details>
          <summary className="soft small">{count(headers.length, "header")}</summary>
          {headers.map(({ name, value }, index) => (
            <pre key={index}>
              <span className="soft">
                <MaskedText text={name} />:
              </span>{" "}
              <MaskedText text={value} />
            </pre>
          ))}
        </details>
      </td>
    </tr>
  );
}

/** Each reply that redirected, with where it led and its own headers. */
export function RedirectHops({ hops }: { hops: Redirect[] }) {
  return (
    <Table label="Redirects" columns={[{ title: "Answer", width: "min(190px, 36vw)" }, { title: "Led to" }]}>
      {hops.map((hop, index) => (
        <Fragment key={index}>
          <tr>
            <td>
              <StatusCode status={hop.status} />
            </td>
            <td>
              <code>
                <MaskedText text={hop.url} />
              </code>
            </td>
          </tr>
          <HopHeaders hop={hop} />
        </Fragment>
      ))}
    </Table>
  );
}

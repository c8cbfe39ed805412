import { useQuery } from "@tanstack/react-query";
import { Cookie, X } from "lucide-react";
import { clearCookie, clearCookies, cookiesQuery } from "../api/cookies";
import { describe } from "../environments/useEnvironments";
import type { ScopeProps } from "../scope/tabs";
import { Button, IconButton } from "../ui/Button";
import { confirm } from "../ui/dialogs";
import { count, formatTime } from "../ui/format";
import { Listing } from "../ui/Listing";
import { MaskedText } from "../ui/MaskedText";
import { Table } from "../ui/Table";
import { attempt } from "../ui/toasts";

const ABOUT = "Responses fill a jar on the server, which is yours alone. Each pair of environments has its own.";
const columns = [
  { title: "Cookie" },
  { title: "Sent to" },
  { title: "Under" },
  { title: "Expires" },
  { title: "Actions", untitled: true, width: 40 },
];

export function CookiesTab({ scope, environments }: ScopeProps<"project">) {
  const query = useQuery(cookiesQuery(scope.id));
  const amount = query.data?.length ?? 0;
  const clearAll = () =>
    confirm(
      "Clear your cookies?",
      `This clears ${count(amount, "cookie")}, under all environments. Other people keep theirs.`,
      "Clear",
      () => clearCookies(scope.id),
    );
  return (
    <Listing
      query={query}
      icon={Cookie}
      title="Your cookies"
      none="You have no cookies here"
      about={ABOUT}
      action={amount > 0 && <Button onClick={clearAll}>Clear all</Button>}
    >
      {(cookies) => (
        <Table label="Your cookies" columns={columns}>
          {cookies.map((cookie) => (
            <tr key={cookie.id}>
              <th scope="row">
                <code>
                  <MaskedText text={`${cookie.name}=${cookie.value}`} />
                </code>
              </th>
              <td>
                <code>{cookie.domain + cookie.path}</code>{" "}
                {cookie.secure && <span className="soft small">over HTTPS</span>}
              </td>
              <td>{describe(environments, cookie)}</td>
              <td className="soft">{cookie.expiresAt ? formatTime(cookie.expiresAt) : "When cleared"}</td>
              <td className="control">
                <IconButton
                  icon={X}
                  label={`Clear ${cookie.name}`}
                  onClick={() => attempt(clearCookie(scope.id, cookie.id))}
                />
              </td>
            </tr>
          ))}
        </Table>
      )}
    </Listing>
  );
}

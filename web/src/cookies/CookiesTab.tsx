import { useQuery } from "@tanstack/react-query";
import { Cookie, X } from "lucide-react";
import { clearCookie, clearCookies, cookiesQuery } from "../api/cookies";
import { describe } from "../environments/useEnvironments";
import type { ScopeProps } from "../scope/tabs";
import { Button, IconButton } from "../ui/Button";
import { confirm } from "../ui/dialogs";
import { EmptyState, Loaded } from "../ui/feedback";
import { count, formatTime } from "../ui/format";
import { MaskedText } from "../ui/MaskedText";
import { Section } from "../ui/Section";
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
  const clearAll = (amount: number) =>
    confirm(
      "Clear your cookies?",
      `This clears ${count(amount, "cookie")}, under all environments. Other people keep theirs.`,
      "Clear",
      () => clearCookies(scope.id),
    );
  return (
    <Loaded query={useQuery(cookiesQuery(scope.id))}>
      {(cookies) =>
        cookies.length === 0 ? (
          <EmptyState icon={Cookie} title="You have no cookies here">
            {ABOUT}
          </EmptyState>
        ) : (
          <div className="padded">
            <Section
              title="Your cookies"
              hint={ABOUT}
              action={<Button onClick={() => clearAll(cookies.length)}>Clear all</Button>}
            >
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
            </Section>
          </div>
        )
      }
    </Loaded>
  );
}

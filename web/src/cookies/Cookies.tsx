import { useQuery } from "@tanstack/react-query";
import { X } from "lucide-react";
import { clearCookie, clearCookies, cookiesQuery } from "../api/cookies";
import { describeEnvironments, type Environments } from "../environments/useEnvironments";
import { Button, IconButton } from "../ui/Button";
import { confirm } from "../ui/dialogs";
import { Loaded } from "../ui/feedback";
import { count, formatTime } from "../ui/format";
import { MaskedText } from "../ui/MaskedText";
import { Section } from "../ui/Section";
import { StackingTable } from "../ui/StackingTable";
import { attempt } from "../ui/toasts";

const ABOUT = "What responses have set for you. They go along with your next sends under the same environments.";
const columns = [
  { title: "Cookie" },
  { title: "Sent to" },
  { title: "Environments" },
  { title: "Expires" },
  { title: "Actions", untitled: true, width: 40 },
];

export function Cookies({ projectId, environments }: { projectId: string; environments: Environments }) {
  const query = useQuery(cookiesQuery(projectId));
  const amount = query.data?.length ?? 0;
  const clearAll = () =>
    confirm(
      "Clear your cookies?",
      `This clears ${count(amount, "cookie")}, under all environments. Other people keep theirs.`,
      "Clear",
      () => clearCookies(projectId),
    );
  const action = amount > 0 && (
    <Button small variant="ghost" aria-label="Clear all cookies" onClick={clearAll}>
      Clear all
    </Button>
  );

  return (
    <Section title="Cookies" hint={ABOUT} action={action}>
      <Loaded query={query}>
        {(cookies) =>
          cookies.length === 0 ? (
            <p className="panel soft">You have no cookies here.</p>
          ) : (
            <StackingTable label="Your cookies" columns={columns}>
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
                  <td>{describeEnvironments(environments, cookie)}</td>
                  <td className="soft">{cookie.expiresAt ? formatTime(cookie.expiresAt) : "When cleared"}</td>
                  <td className="control">
                    <IconButton
                      icon={X}
                      label={`Clear ${cookie.name}`}
                      onClick={() => attempt(clearCookie(projectId, cookie.id))}
                    />
                  </td>
                </tr>
              ))}
            </StackingTable>
          )
        }
      </Loaded>
    </Section>
  );
}

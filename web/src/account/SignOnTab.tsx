import { useQuery } from "@tanstack/react-query";
import { Pencil } from "lucide-react";
import { useState } from "react";
import { setSignOnLists, signInOptionsQuery, signOnListsQuery } from "../api/signOn";
import type { SignOnLists } from "../api/types";
import { Button } from "../ui/Button";
import { Chips } from "../ui/Chips";
import { FormDialog, openDialog } from "../ui/dialogs";
import { Loaded, Notice } from "../ui/feedback";
import { TextAreaField } from "../ui/fields";
import { Section } from "../ui/Section";

const TITLE = "Who gets an account";
const ABOUT =
  "A person gets one at their first sign-on if their verified email has a listed domain, or if they are in a listed group. Anyone else needs an invitation.";

/** A group's name may hold commas, as those from a directory do. */
function linesOf(text: string) {
  return text
    .split("\n")
    .map((line) => line.trim())
    .filter(Boolean);
}

function ListsDialog({ lists }: { lists: SignOnLists }) {
  const [domains, setDomains] = useState(lists.domains.join("\n"));
  const [groups, setGroups] = useState(lists.groups.join("\n"));
  const save = () => setSignOnLists({ domains: linesOf(domains), groups: linesOf(groups) });

  return (
    <FormDialog title={TITLE} submitLabel="Save" onSubmit={save}>
      <TextAreaField
        label="Domains"
        hint="One a line, such as example.com. A domain does not include its subdomains."
        rows={3}
        value={domains}
        onChange={setDomains}
      />
      <TextAreaField
        label="Groups"
        hint="One a line, exactly as the provider spells it."
        rows={3}
        value={groups}
        onChange={setGroups}
      />
      <p className="soft small">Those who have an account keep it. To end one, disable its user.</p>
    </FormDialog>
  );
}

function Names({ title, names }: { title: string; names: string[] }) {
  return (
    <div className="field">
      <span className="field-label">{title}</span>
      <div className="row tight wrap">
        {names.length > 0 ? <Chips items={names} /> : <span className="soft">None</span>}
      </div>
    </div>
  );
}

export function SignOnTab() {
  const options = useQuery(signInOptionsQuery).data;
  const query = useQuery(signOnListsQuery);

  return (
    <div className="stack padded">
      {options && !options.singleSignOn && (
        <Notice tone="info" title="This server has no single sign-on yet">
          <p>
            Start it with <code className="nowrap">--oidc-issuer</code> and{" "}
            <code className="nowrap">--oidc-client-id</code>. The provider sends people back to{" "}
            <code className="breakable">{location.origin}/api/v1/oidc/callback</code>.
          </p>
        </Notice>
      )}
      <Loaded query={query}>
        {(lists) => (
          <Section
            title={TITLE}
            hint={ABOUT}
            action={
              <Button icon={Pencil} onClick={() => openDialog(<ListsDialog lists={lists} />)}>
                Edit the lists
              </Button>
            }
          >
            <Names title="Domains" names={lists.domains} />
            <Names title="Groups" names={lists.groups} />
          </Section>
        )}
      </Loaded>
    </div>
  );
}

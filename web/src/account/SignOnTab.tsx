import { useQuery } from "@tanstack/react-query";
import { Copy, Pencil } from "lucide-react";
import { useState } from "react";
import { setSignOnLists, signOnSettingsQuery } from "../api/signOn";
import type { SignOnLists, SignOnSettings } from "../api/types";
import { Button } from "../ui/Button";
import { Chips } from "../ui/Chips";
import { FormDialog, openDialog } from "../ui/dialogs";
import { Fact } from "../ui/Fact";
import { Loaded, Notice } from "../ui/feedback";
import { TextAreaField } from "../ui/fields";
import { Section } from "../ui/Section";
import { copy } from "../ui/toasts";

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

function Provider({ settings }: { settings: SignOnSettings }) {
  const { issuer, redirectUri } = settings;
  const copyButton = (
    <Button icon={Copy} onClick={() => copy(redirectUri, "Redirect URI")}>
      Copy the redirect URI
    </Button>
  );

  return (
    <Section title="Provider" hint="Register the redirect URI there, exactly as it is here." action={copyButton}>
      <dl className="facts">
        <Fact title="Issuer">{issuer ? <code>{issuer}</code> : "None"}</Fact>
        <Fact title="Redirect URI">
          <code>{redirectUri}</code>
        </Fact>
      </dl>
      {!issuer && (
        <Notice tone="info" title="This server has no single sign-on yet">
          <p>
            Start it with <code className="nowrap">--oidc-issuer</code> and{" "}
            <code className="nowrap">--oidc-client-id</code>.
          </p>
        </Notice>
      )}
    </Section>
  );
}

function Lists({ lists }: { lists: SignOnLists }) {
  const editButton = (
    <Button icon={Pencil} onClick={() => openDialog(<ListsDialog lists={lists} />)}>
      Edit the lists
    </Button>
  );

  return (
    <Section title={TITLE} hint={ABOUT} action={editButton}>
      <Names title="Domains" names={lists.domains} />
      <Names title="Groups" names={lists.groups} />
    </Section>
  );
}

export function SignOnTab() {
  return (
    <Loaded query={useQuery(signOnSettingsQuery)}>
      {(settings) => (
        <div className="stack loose padded">
          <Provider settings={settings} />
          <Lists lists={settings} />
        </div>
      )}
    </Loaded>
  );
}

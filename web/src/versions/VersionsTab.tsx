import type { Thing } from "../api/types";
import { useKnownNames } from "../diff/useKnownNames";
import { Section } from "../ui/Section";
import { VersionList } from "./VersionList";

export function VersionsTab({ saved }: { saved: Thing }) {
  const names = useKnownNames(saved);
  return (
    <div className="padded">
      <Section title="Versions" hint={`Each save of this ${saved.kind}. A variable has its own, in its row's menu.`}>
        <VersionList current={saved} names={names} />
      </Section>
    </div>
  );
}

import type { Thing } from "../api/types";
import { useKnownNames } from "../diff/useKnownNames";
import { Section } from "../ui/Section";
import { VersionList } from "./VersionList";

export function VersionsTab({ saved }: { saved: Thing }) {
  const names = useKnownNames(saved);
  const aboutVariables = saved.kind === "gateway" ? "" : " A variable has its own, in its row's menu.";
  return (
    <div className="padded">
      <Section title="Versions" hint={`Each save of this ${saved.kind}.${aboutVariables}`}>
        <VersionList current={saved} names={names} />
      </Section>
    </div>
  );
}

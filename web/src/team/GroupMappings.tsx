import { useQuery } from "@tanstack/react-query";
import { Pencil, Plus, X } from "lucide-react";
import { useState } from "react";
import { polled } from "../api/polling";
import { groupMappingsQuery, mapGroup, setGroupRole, signInOptionsQuery, unmapGroup } from "../api/signOn";
import { membersQuery } from "../api/team";
import type { GroupMapping, Role } from "../api/types";
import { useMe } from "../session/useMe";
import { Button, IconButton } from "../ui/Button";
import { FormDialog, openDialog } from "../ui/dialogs";
import { Loaded, Notice } from "../ui/feedback";
import { TextField } from "../ui/fields";
import { Section } from "../ui/Section";
import { StackingTable } from "../ui/StackingTable";
import { RoleField } from "./RoleField";
import { roles } from "./roles";

const ABOUT =
  "At each single sign-on, a person gets the highest role of their groups, and loses it once they are in none. A member who was added by hand is left alone.";
const columns = [{ title: "Group" }, { title: "Role", width: "40%" }, { title: "Actions", untitled: true, width: 130 }];

function NewMappingDialog({ workspaceId }: { workspaceId: string }) {
  const [group, setGroup] = useState("");
  const [role, setRole] = useState<Role>("viewer");

  return (
    <FormDialog
      title="Map a group"
      submitLabel="Add"
      onSubmit={() => mapGroup(workspaceId, { group: group.trim(), role })}
    >
      <TextField
        label="Group"
        hint="Exactly as the provider spells it. Its people join when they next sign on."
        required
        value={group}
        onChange={setGroup}
      />
      <RoleField value={role} onChange={setRole} />
    </FormDialog>
  );
}

/** Shown if the user's own role comes from this mapping. */
function OwnRoleNotice({ mapping }: { mapping: GroupMapping }) {
  const myId = useMe()?.id;
  const members = useQuery(membersQuery(mapping.workspaceId)).data;
  const isOwn = members?.some(({ userId, group }) => userId === myId && group === mapping.group);

  return (
    isOwn && (
      <Notice tone="warn">
        Your own role comes from this group. Only another owner, or the administrator, could undo this.
      </Notice>
    )
  );
}

function GroupRoleDialog({ mapping }: { mapping: GroupMapping }) {
  const [role, setRole] = useState(mapping.role);

  return (
    <FormDialog
      title={`Change the role of the group ${mapping.group}`}
      submitLabel="Save"
      onSubmit={() => setGroupRole(mapping.workspaceId, mapping.id, role)}
    >
      <RoleField value={role} onChange={setRole} />
      <p>A lower role applies at once, and a higher one when each person next signs on.</p>
      {role !== mapping.role && <OwnRoleNotice mapping={mapping} />}
    </FormDialog>
  );
}

function UnmapDialog({ mapping }: { mapping: GroupMapping }) {
  return (
    <FormDialog
      danger
      title={`Remove the group ${mapping.group}?`}
      submitLabel="Remove"
      onSubmit={() => unmapGroup(mapping.workspaceId, mapping.id)}
    >
      <p>Those who are members only through it lose access to this workspace at once.</p>
      <OwnRoleNotice mapping={mapping} />
    </FormDialog>
  );
}

function MappingRow({ mapping }: { mapping: GroupMapping }) {
  const { group, role } = mapping;
  return (
    <tr>
      <th scope="row">{group}</th>
      <td title={roles[role].can}>{roles[role].title}</td>
      <td className="control">
        <div className="row tight">
          <IconButton
            icon={Pencil}
            label={`Change the role of the group ${group}`}
            onClick={() => openDialog(<GroupRoleDialog mapping={mapping} />)}
          />
          <IconButton
            icon={X}
            label={`Remove the group ${group}`}
            onClick={() => openDialog(<UnmapDialog mapping={mapping} />)}
          />
        </div>
      </td>
    </tr>
  );
}

/** For an owner. On a server with no provider, it appears only if mappings are left from one. */
export function GroupMappings({ workspaceId }: { workspaceId: string }) {
  const hasProvider = useQuery(signInOptionsQuery).data?.singleSignOn;
  const query = useQuery({ ...groupMappingsQuery(workspaceId), ...polled });
  if (!hasProvider && !query.data?.length) return null;

  const add = (
    <Button icon={Plus} onClick={() => openDialog(<NewMappingDialog workspaceId={workspaceId} />)}>
      Map a group
    </Button>
  );
  return (
    <div className="padded">
      <Section title="Groups" hint={ABOUT} action={add}>
        <Loaded query={query}>
          {(mappings) =>
            mappings.length > 0 && (
              <StackingTable label="Groups" columns={columns}>
                {mappings.map((mapping) => (
                  <MappingRow key={mapping.id} mapping={mapping} />
                ))}
              </StackingTable>
            )
          }
        </Loaded>
      </Section>
    </div>
  );
}

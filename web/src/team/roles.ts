import type { Role } from "../api/types";

/** Each role, weakest first, with what it can do. */
export const roles: Record<Role, { title: string; can: string }> = {
  viewer: { title: "Viewer", can: "Reads, previews and sees history. Secrets stay masked." },
  runner: { title: "Runner", can: "Reads, and sends and runs what is saved." },
  editor: { title: "Editor", can: "Changes and sends anything. Writes secrets, but cannot reveal them." },
  owner: { title: "Owner", can: "Edits, reveals secrets, and manages members, tokens and secret stores." },
};

export const roleOptions = (Object.keys(roles) as Role[]).map((value) => ({ value, label: roles[value].title }));

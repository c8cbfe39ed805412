import { showOnce } from "./showOnce";

export function showInvite({ name, inviteUrl }: { name: string; inviteUrl: string }) {
  showOnce(
    `Give this link to ${name}`,
    "Invitation link",
    inviteUrl,
    "It works once, within seven days, and lets them choose a password. hushpost sends no mail.",
  );
}

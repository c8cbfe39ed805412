import { queryClient } from "../api/cache";
import { signInOptionsQuery } from "../api/signOn";
import { showOnce } from "./showOnce";

export function showInvite({ name, inviteUrl }: { name: string; inviteUrl: string }) {
  const hasPasswords = queryClient.getQueryData(signInOptionsQuery.queryKey)?.passwords ?? true;
  const effect = hasPasswords ? "lets them choose a password" : "signs them in";

  showOnce(
    `Give this link to ${name}`,
    "Invitation link",
    inviteUrl,
    `It works once, within seven days, and ${effect}. hushpost sends no mail.`,
  );
}

import type { ActorKind, AuditEntry } from "../api/types";

const actions: Record<string, string> = {
  "variable.reveal": "Revealed a secret",
  "values.reveal": "Read a secret among values",
  "variable.create": "Created a secret",
  "variable.update": "Changed a secret",
  "variable.bind": "Changed a secret's hosts",
  "variable.delete": "Deleted a secret",
  "variable.restore": "Restored a secret from the bin",
  "variable.purge": "Deleted a secret for good",
  "secretStore.set": "Connected a secret store",
  "secretStore.delete": "Removed a secret store",
  "secretStore.lend": "Lent the server's identity",
  "secretStore.endLoan": "Ended a loan of the server's identity",
  "user.signIn": "Signed in",
  "user.signInFailed": "Tried to sign in",
  "user.invite": "Invited a user",
  "user.password": "Set a password",
  "user.delete": "Deleted a user",
  "user.disable": "Disabled a user",
  "user.enable": "Enabled a user",
  "user.create": "Made an account",
  "user.link": "Linked a user to the provider",
  "user.unlink": "Unlinked a user from the provider",
  "signOn.set": "Set who gets an account",
  "groupMapping.set": "Set a group's role",
  "groupMapping.delete": "Removed a group's role",
  "member.set": "Set a member's role or limits",
  "member.remove": "Removed a member",
  "token.create": "Created a token",
  "token.revoke": "Revoked a token",
  "environment.protect": "Protected an environment",
  "environment.unprotect": "Unprotected an environment",
  "execution.protected": "Sent a request under a protected environment",
  "approval.ask": "Asked for an approval",
  "approval.approve": "Approved a request",
  "approval.deny": "Denied a request",
  "approval.use": "Used an approval",
  "execution.delete": "Deleted a history record",
  "run.start": "Started a run",
  "release.delete": "Deleted a release",
  "upload.delete": "Deleted a file",
  "database.backup": "Backed up the database",
  "key.rotate": "Rotated the master key",
};

/** The actions that every kind of thing has are named `kind.verb`, such as `folder.duplicate`. */
const verbs: Record<string, (thing: string) => string> = {
  delete: (thing) => `Deleted ${thing}`,
  restore: (thing) => `Restored ${thing} from the bin`,
  purge: (thing) => `Deleted ${thing} for good`,
  duplicate: (thing) => `Duplicated ${thing}`,
  import: (thing) => `Imported ${thing}`,
};

/** What an entry's actor did, in words. An action that this page does not know is given by its name. */
export function describeAction({ action, outcome }: AuditEntry) {
  // An entry of version 0.1.0 has no outcome, so it may be a blocked attempt too.
  if (action === "execution.protected" && outcome !== "completed") {
    return "Tried a request under a protected environment";
  }

  const known = actions[action];
  if (known) return known;

  const [kind = "", verb = ""] = action.split(".");
  const article = /^[aeiou]/.test(kind) ? "an" : "a";
  return verbs[verb]?.(`${article} ${kind}`) ?? action;
}

export const actorKinds: Record<ActorKind, string> = {
  administrator: "The server's administrator",
  user: "User",
  service: "Service token",
  operator: "A command on the server",
  anonymous: "Not signed in",
  signOn: "The server, as the provider says",
};

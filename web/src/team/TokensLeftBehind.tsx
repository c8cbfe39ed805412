import { ErrorNotice, Notice } from "../ui/feedback";
import { CheckField } from "../ui/fields";
import { count } from "../ui/format";
import { roles } from "./roles";
import type { FoundToken, LeftBehind } from "./useTokensLeftBehind";

function describe({ token, workspace }: FoundToken) {
  const role = token.role ? roles[token.role].title : "Token";
  const where = workspace.name ? ` in ${workspace.name}` : "";
  const secrets = token.readSecrets ? ", reads secrets" : "";
  return role + where + secrets;
}

/** Offers to revoke a person's service tokens, which are accounts of their own and so outlive that person's access. */
export function TokensLeftBehind({ tokens, maker }: { tokens: LeftBehind; maker: string }) {
  const { found, error, chosenIds, setChosenIds } = tokens;

  function choose(id: string, chosen: boolean) {
    const others = chosenIds.filter((other) => other !== id);
    setChosenIds(chosen ? [...others, id] : others);
  }

  return (
    <>
      <ErrorNotice title="Some tokens could not be listed" error={error} />
      {found.length > 0 && (
        <Notice tone="warn" title={`${maker} made ${count(found.length, "service token")}`}>
          <p>
            One that was made in the browser, or with hushpost 0.1.0, goes on working for anyone who has a copy, unless
            you revoke it.
          </p>
          {found.map((each) => (
            <CheckField
              key={each.token.id}
              label={`Revoke “${each.token.name}”`}
              hint={describe(each)}
              value={chosenIds.includes(each.token.id)}
              onChange={(chosen) => choose(each.token.id, chosen)}
            />
          ))}
        </Notice>
      )}
    </>
  );
}

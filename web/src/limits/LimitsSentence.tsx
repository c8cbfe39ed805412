import type { Limits, Role } from "../api/types";
import type { CatalogQuery } from "./catalog";
import { describeLimits } from "./describeLimits";

interface LimitsSentenceProps extends CatalogQuery {
  role: Role;
  limits: Limits;
}

/** For a row in a list of tokens or members. */
export function LimitsSentence({ role, limits, catalog, error }: LimitsSentenceProps) {
  const withoutNames = error ? `Has limits, whose names could not be read. ${error.message}` : "Has limits.";
  return <p className="soft small">{catalog ? describeLimits(role, limits, catalog) : withoutNames}</p>;
}

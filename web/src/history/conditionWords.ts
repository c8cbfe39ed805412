import type { Environments } from "../environments/useEnvironments";
import { formatTime } from "../ui/format";
import { ME, namedStatusOf, periodOf, type FilterField, type HistoryFilter } from "./filter";

export interface WordedCondition {
  field: FilterField;
  words: string;
}

/** A link may have been edited by hand. */
const timeInWords = (time: string) => (Number.isNaN(Date.parse(time)) ? time : formatTime(time));

/** Each condition of a filter, other than the words that are searched for. */
export function conditionWords(filter: HistoryFilter, environments: Environments): WordedCondition[] {
  const { status, person, environment, within, from, to, url } = filter;
  const worded: HistoryFilter = {
    status: status && `Status: ${namedStatusOf(filter)?.label ?? status}`,
    person: person && `Person: ${person === ME ? "Me" : person}`,
    environment: environment && `Environment: ${environments.nameOf(environment)}`,
    within: within && periodOf(filter)?.label,
    from: from && `From ${timeInWords(from)}`,
    to: to && `Until ${timeInWords(to)}`,
    url: url && `URL contains ${url}`,
  };
  return Object.entries(worded).flatMap(([field, words]) => (words ? [{ field: field as FilterField, words }] : []));
}

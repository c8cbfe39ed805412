/** What a history is narrowed to, as the page's URL has it and as the API takes it. */

import type { HistoryConditions } from "../api/executions";

export const FILTER_FIELDS = ["q", "status", "person", "environment", "within", "from", "to", "url"] as const;

export type FilterField = (typeof FILTER_FIELDS)[number];

/** A field that is not set is absent. `person` is a name, and `from` and `to` are RFC 3339. */
export type HistoryFilter = Partial<Record<FilterField, string>>;

/** Stands in `person` for whoever looks at the page. */
export const ME = "@me";

const statusLabels = {
  "2xx": "2xx, success",
  "3xx": "3xx, redirect",
  "4xx": "4xx, client error",
  "5xx": "5xx, server error",
  none: "No response",
  failed: "Failed",
  blocked: "Blocked",
};

export const statuses = Object.entries(statusLabels).map(([value, label]) => ({ value, label }));

/** Nothing for one code. */
export const namedStatusOf = ({ status }: HistoryFilter) => statuses.find(({ value }) => value === status);

const HOUR_MS = 3_600_000;

export const periods = [
  { value: "hour", label: "The last hour", ms: HOUR_MS },
  { value: "day", label: "The last 24 hours", ms: 24 * HOUR_MS },
  { value: "week", label: "The last 7 days", ms: 7 * 24 * HOUR_MS },
  { value: "month", label: "The last 30 days", ms: 30 * 24 * HOUR_MS },
];

export const periodOf = ({ within }: HistoryFilter) => periods.find(({ value }) => value === within);

export function filterIn(search: string) {
  const parameters = new URLSearchParams(search);
  const filter: HistoryFilter = {};
  for (const field of FILTER_FIELDS) {
    const value = parameters.get(field);
    if (value) filter[field] = value;
  }
  return filter;
}

export const isFiltering = (filter: HistoryFilter) => Object.keys(filter).length > 0;

function statusCondition(status: string | undefined): HistoryConditions {
  return status === "failed" || status === "blocked" ? { outcome: status } : { status };
}

function personCondition(person: string | undefined): HistoryConditions {
  return person === ME ? { mine: true } : { actor: person };
}

/** A period such as the last hour ends at `now`. */
export function conditionsOf(filter: HistoryFilter, now = Date.now()): HistoryConditions {
  const period = periodOf(filter);
  return {
    q: filter.q?.trim() || undefined,
    url: filter.url?.trim() || undefined,
    environmentId: filter.environment,
    from: period ? new Date(now - period.ms).toISOString() : filter.from,
    to: filter.to,
    ...statusCondition(filter.status),
    ...personCondition(filter.person),
  };
}

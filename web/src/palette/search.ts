interface Searchable {
  label: string;
  /** Searched too, but a match here counts for less. */
  details?: string;
}

/** The entries that hold every word of the query, the best first. */
export function search<Entry extends Searchable>(entries: Entry[], query: string) {
  const phrase = query.trim().toLowerCase();
  const words = phrase.split(/\s+/);

  function rank({ label, details = "" }: Entry) {
    const name = label.toLowerCase();
    const all = `${name} ${details.toLowerCase()}`;
    const tests = [
      name === phrase,
      name.startsWith(phrase),
      words.every((word) => name.includes(word)),
      words.every((word) => all.includes(word)),
    ];
    return tests.indexOf(true);
  }

  return entries
    .map((entry) => ({ entry, rank: rank(entry) }))
    .filter(({ rank }) => rank >= 0)
    .sort((a, b) => a.rank - b.rank)
    .map(({ entry }) => entry);
}

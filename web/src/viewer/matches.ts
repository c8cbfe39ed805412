/** Matches can lie inside one another, so together they can be far longer than the body. */
const MOST_SHOWN = 10_000;
const MOST_CHARACTERS = 20_000_000;

export interface ShownMatch<Match> {
  match: Match;
  text: string;
}

/** Counts all the matches, and spells out as many of the first as are worth showing. */
export function collectMatches<Match>(matches: Iterable<Match>, spell: (match: Match) => string) {
  const shown: ShownMatch<Match>[] = [];
  let found = 0;
  let characters = 0;

  for (const match of matches) {
    found++;
    if (shown.length === MOST_SHOWN || characters > MOST_CHARACTERS) continue;

    const text = spell(match);
    characters += text.length;
    shown.push({ match, text });
  }
  return { found, shown };
}

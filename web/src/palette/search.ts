export interface Searchable {
  label: string;
  /** Other names of the very same thing, such as its path. */
  aliases?: string[];
  /** Searched too, but a match here counts for less. */
  details?: string;
}

/** Letters that Unicode does not take apart into a plain one and an accent. */
const PLAIN_LETTERS: Record<string, string> = { ß: "ss", æ: "ae", œ: "oe", ø: "o", ł: "l", đ: "d", ı: "i" };

/** Without case and accents, and without what tells `{id}`, `{{id}}` and `:id` apart. */
function plain(text: string) {
  return text
    .normalize("NFKD")
    .toLowerCase()
    .replace(/[\u0300-\u036f{}:]/g, "")
    .replace(/[ßæœøłđı]/g, (letter) => PLAIN_LETTERS[letter] ?? letter);
}

interface Indexed<Entry> {
  entry: Entry;
  name: string;
  aliases: string[];
  all: string;
}

function indexed<Entry extends Searchable>(entry: Entry): Indexed<Entry> {
  const name = plain(entry.label);
  const aliases = (entry.aliases ?? []).map(plain);
  return { entry, name, aliases, all: [name, ...aliases, plain(entry.details ?? "")].join(" ") };
}

/** The lower, the better. */
function rankOf({ name, aliases }: Indexed<unknown>, phrase: string, words: string[]) {
  if (name === phrase || aliases.includes(phrase)) return 0;
  if (name.startsWith(phrase)) return 1;
  if (words.every((word) => name.includes(word))) return 2;
  if (aliases.some((alias) => alias.endsWith(phrase))) return 3;
  if (aliases.some((alias) => alias.includes(phrase))) return 4;
  return 5;
}

/** Prepares `entries` once. The search gives those that hold every word of a query: the best first, then as given. */
export function searchIn<Entry extends Searchable>(entries: Entry[]) {
  const index = entries.map(indexed);

  return (query: string) => {
    const words = plain(query).trim().split(/\s+/);
    const phrase = words.join(" ");
    return index
      .filter(({ all }) => words.every((word) => all.includes(word)))
      .map((found) => ({ entry: found.entry, rank: rankOf(found, phrase, words) }))
      .sort((a, b) => a.rank - b.rank)
      .map(({ entry }) => entry);
  };
}

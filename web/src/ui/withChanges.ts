/** A field that is changed to `undefined` is left out, as the server leaves it out. Undoing an edit then leaves none. */
export function withChanges<Fields extends object>(fields: Fields, part: Partial<Fields>) {
  const entries = Object.entries({ ...fields, ...part });
  return Object.fromEntries(entries.filter(([, value]) => value !== undefined)) as Fields;
}

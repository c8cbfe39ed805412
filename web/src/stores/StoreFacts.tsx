import type { SecretStore } from "../api/types";
import { Fact } from "../ui/Fact";
import { settingsOf, wayOf } from "./kinds";

/** How a connection signs in, and the settings that it was given. */
export function StoreFacts({ store }: { store: SecretStore }) {
  const way = wayOf(store.kind, store.auth);
  const settings = settingsOf(store);
  const given = way.fields.filter(({ name }) => settings[name]);

  return (
    <dl className="facts small">
      <Fact title="Signs in with">{way.title}</Fact>
      {given.map(({ name, label }) => (
        <Fact key={name} title={label}>
          {settings[name]}
        </Fact>
      ))}
    </dl>
  );
}

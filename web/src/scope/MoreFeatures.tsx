import { ChevronRight } from "lucide-react";
import { Link } from "wouter";
import { linkTo } from "../things/kinds";
import { Section } from "../ui/Section";
import type { ScopeProps } from "./panels";
import { tabsOf } from "./sections";

/** The way to the sections that are not listed until they are used. */
export function MoreFeatures({ scope, isLimited }: ScopeProps) {
  const sections = tabsOf(scope, { isLimited }).flatMap((tab) => tab.sections);
  const features = sections.filter(({ feature }) => feature);
  if (features.length === 0) return null;

  return (
    <Section title="More features" hint="Each is listed under Variables once it is in use.">
      <ul className="boxed-list">
        {features.map(({ id, title, about }) => (
          <li key={id}>
            <Link className="row link-row feature-row" href={linkTo(scope, id)}>
              <span className="grow">
                <strong>{title}</strong> <span className="soft small">{about}</span>
              </span>
              <ChevronRight className="soft" />
            </Link>
          </li>
        ))}
      </ul>
    </Section>
  );
}

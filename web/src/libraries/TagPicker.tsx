import "./libraries.css";

import { sameTag, tagsOf } from "./tags";

interface TagPickerProps {
  /** The tags that some value carries. No other would change anything. */
  known: string[];
  value: string[];
  onChange: (tags: string[]) => void;
}

/** Tags as switches, a line for each group. */
export function TagPicker({ known, value, onChange }: TagPickerProps) {
  const tags = tagsOf([{ tags: value }, { tags: known }]);
  const groupOf = (tag: string) => tag.slice(0, tag.indexOf("/"));
  const groups = tagsOf([{ tags: tags.map(groupOf) }]);
  if (tags.length === 0) return <p className="soft">No library value in reach carries a tag.</p>;

  return groups.map((group) => (
    <div key={group} className="tag-group" role="group" aria-label={group}>
      <span className="soft small truncate">{group}</span>
      <div className="row wrap">
        {tags
          .filter((tag) => sameTag(groupOf(tag), group))
          .map((tag) => {
            const others = value.filter((each) => !sameTag(each, tag));
            const asked = others.length < value.length;
            return (
              <button
                key={tag}
                type="button"
                className="chip"
                aria-label={tag}
                aria-pressed={asked}
                onClick={() => onChange(asked ? others : [...value, tag])}
              >
                {tag.slice(tag.indexOf("/") + 1)}
              </button>
            );
          })}
      </div>
    </div>
  ));
}

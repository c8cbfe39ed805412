export function Chips({ items }: { items: string[] }) {
  return items.map((item) => (
    <span key={item} className="chip">
      <span className="truncate">{item}</span>
    </span>
  ));
}

const abbreviations: Record<string, string> = { DELETE: "DEL", OPTIONS: "OPT" };

export function Method({ method, short }: { method: string; short?: boolean }) {
  return (
    <span className="method" data-method={method}>
      {short ? (abbreviations[method] ?? method.slice(0, 5)) : method}
    </span>
  );
}

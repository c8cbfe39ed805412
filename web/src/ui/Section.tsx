import type { ReactNode } from "react";

interface SectionProps {
  title: string;
  hint?: ReactNode;
  action?: ReactNode;
  children?: ReactNode;
}

export function Section({ title, hint, action, children }: SectionProps) {
  return (
    <section className="stack tight" aria-label={title}>
      <div className="row section-head">
        <div className="grow">
          <h2>{title}</h2>
          {hint && <p className="soft small">{hint}</p>}
        </div>
        {action}
      </div>
      {children}
    </section>
  );
}

import { type ReactNode, useId } from "react";

/** Something that lasts and is no alarm. Unlike a banner, it never folds. */
export function NoticeCard({ title, children }: { title: string; children: ReactNode }): ReactNode {
  const id = useId();
  return (
    <section className="notice-card card" aria-labelledby={id}>
      <h2 id={id}>{title}</h2>
      {children}
    </section>
  );
}

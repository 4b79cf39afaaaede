import type { LucideIcon } from "lucide-react";
import type { ReactNode } from "react";

interface Props {
  icon: LucideIcon;
  title: string;
  body: string;
  heading?: "h1" | "h2" | "h3";
  children?: ReactNode;
}

export function EmptyState(props: Props): ReactNode {
  const { icon: Icon, title, body, heading: Heading = "h2", children } = props;
  return (
    <div className="empty-state">
      <Icon aria-hidden />
      <Heading>{title}</Heading>
      <p>{body}</p>
      {children}
    </div>
  );
}

import { ChevronDown, CircleAlert, Info, TriangleAlert, X } from "lucide-react";
import { type ReactNode, useState } from "react";
import { useTranslation } from "react-i18next";
import { Button } from "./button.tsx";

interface Props {
  tone: "info" | "warning" | "danger";
  title?: string;
  children?: ReactNode;
  actions?: ReactNode;
  onDismiss?: () => void;
}

const ICONS = { info: Info, warning: TriangleAlert, danger: CircleAlert };

export function Banner({ tone, title, children, actions, onDismiss }: Props): ReactNode {
  const { t } = useTranslation();
  const [expanded, setExpanded] = useState(false);
  const Icon = ICONS[tone];
  return (
    <div className={`banner ${tone}`} role={tone === "info" ? "status" : "alert"}>
      <Icon aria-hidden />
      <div className="banner-content">
        <p>
          {title && <strong>{title}</strong>} <span>{children}</span>
        </p>
        {actions && <div className="banner-actions">{actions}</div>}
      </div>
      {title && (
        <Button
          tone="quiet"
          className="banner-more"
          icon={ChevronDown}
          aria-label={t("common.details")}
          aria-expanded={expanded}
          onClick={() => setExpanded(!expanded)}
        />
      )}
      {onDismiss && (
        <Button tone="quiet" icon={X} aria-label={t("common.dismiss")} onClick={onDismiss} />
      )}
    </div>
  );
}

import { CircleAlert, Info, TriangleAlert, X } from "lucide-react";
import type { ReactNode } from "react";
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
  const Icon = ICONS[tone];
  return (
    <div className={`banner ${tone}`} role={tone === "info" ? "status" : "alert"}>
      <Icon aria-hidden />
      <div className="banner-content">
        <p>
          {title && <strong>{title}</strong>} {children}
        </p>
        {actions && <div className="banner-actions">{actions}</div>}
      </div>
      {onDismiss && (
        <Button tone="quiet" icon={X} aria-label={t("common.dismiss")} onClick={onDismiss} />
      )}
    </div>
  );
}

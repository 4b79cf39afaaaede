import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import { percent } from "../text/format.ts";

/** `share` is from 0 to 1. */
export function Progress({ label, share }: { label: string; share: number }): ReactNode {
  const { i18n } = useTranslation();
  return (
    <div className="progress">
      <progress aria-label={label} value={share} />
      <span className="hint figure" aria-hidden="true">
        {percent(share, i18n.language)}
      </span>
    </div>
  );
}

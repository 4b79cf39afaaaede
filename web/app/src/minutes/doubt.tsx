import { type ReactNode, useId } from "react";
import { useTranslation } from "react-i18next";
import type { MinutesItem } from "../api/types.ts";
import { Button } from "../ui/button.tsx";

export type Settle = (item: MinutesItem, verdict: "confirm" | "remove") => void;

interface Props {
  item: MinutesItem;
  /** Without it, the mark is only shown. */
  onSettle: Settle | undefined;
}

/** Stands under an item that the check doubts. */
export function Doubt({ item, onSettle }: Props): ReactNode {
  const { t } = useTranslation();
  const id = useId();
  if (!item.unverified) return null;
  return (
    <div className="doubt">
      <span id={id} className="tag">
        {t("minutes.unverified")}
      </span>
      {onSettle &&
        (["confirm", "remove"] as const).map((verdict) => (
          <Button
            key={verdict}
            tone="quiet"
            aria-label={`${t(`minutes.${verdict}`)}: ${item.text}`}
            aria-describedby={id}
            onClick={() => onSettle(item, verdict)}
          >
            {t(`minutes.${verdict}`)}
          </Button>
        ))}
    </div>
  );
}

import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import { Button } from "../ui/button.tsx";
import { Dialog } from "../ui/dialog.tsx";
import { leave, stay, useIsLeaving } from "./held-page.ts";

export function UnsavedDialog(): ReactNode {
  const { t } = useTranslation();
  if (!useIsLeaving()) return null;
  return (
    <Dialog title={t("unsaved.title")} description={t("unsaved.body")} onClose={stay}>
      <div className="dialog-actions">
        <Button onClick={stay}>{t("unsaved.stay")}</Button>
        <Button tone="danger" onClick={leave}>
          {t("unsaved.leave")}
        </Button>
      </div>
    </Dialog>
  );
}

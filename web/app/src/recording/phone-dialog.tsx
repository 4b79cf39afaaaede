import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import { encode } from "uqr";
import type { MeetingView } from "../meeting/view.ts";
import { Banner } from "../ui/banner.tsx";
import { Button } from "../ui/button.tsx";
import { Dialog } from "../ui/dialog.tsx";
import { isLoopback } from "./loopback.ts";

export function PhoneDialog({ view, onClose }: { view: MeetingView; onClose(): void }): ReactNode {
  const { t } = useTranslation();
  const url = `${location.origin}/meetings/${view.id}`;
  const { size, data } = encode(url, { border: 4, ecc: "M" });
  const squares = data.flatMap((row, y) =>
    row.map((dark, x) => (dark ? `M${x} ${y}h1v1h-1z` : "")),
  );
  const description = t(view.status === "recording_here" ? "phone.body" : "phone.bodyPaused");
  return (
    <Dialog title={t("phone.button")} description={description} onClose={onClose}>
      {isLoopback(location.hostname) && (
        <Banner tone="warning">{t("phone.loopback", { host: location.hostname })}</Banner>
      )}
      <svg className="qr" viewBox={`0 0 ${size} ${size}`} role="img" aria-label={t("phone.code")}>
        <path d={squares.join("")} />
      </svg>
      <p className="qr-address">{url}</p>
      <div className="dialog-actions">
        <Button onClick={onClose}>{t("common.close")}</Button>
      </div>
    </Dialog>
  );
}

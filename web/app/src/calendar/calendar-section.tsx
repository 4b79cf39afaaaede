import { useQuery } from "@tanstack/react-query";
import { RefreshCw } from "lucide-react";
import { type ReactNode, useState } from "react";
import { useTranslation } from "react-i18next";
import { MAX_TEXT_LENGTH } from "../api/limits.ts";
import type { Calendar } from "../api/types.ts";
import { useSession } from "../session/context.tsx";
import { dateAndTime } from "../text/format.ts";
import { Button } from "../ui/button.tsx";
import { ConfirmDialog } from "../ui/dialog.tsx";
import { Entries } from "../ui/entries.tsx";
import { ErrorText } from "../ui/error-text.tsx";
import { Facts } from "../ui/facts.tsx";
import { TextField } from "../ui/fields.tsx";
import { SettingsSection } from "../ui/settings-section.tsx";
import { toast } from "../ui/toast.tsx";
import { useAction } from "../ui/use-action.ts";
import { addCalendar, calendarsQuery, refreshCalendar, removeCalendar } from "./api.ts";

/** The server's limit. */
const MAX_CALENDARS = 10;
const PROVIDERS = ["google", "outlook", "icloud"] as const;

/** Adds, lists and removes the user's calendars. */
export function CalendarSection(): ReactNode {
  const { t } = useTranslation();
  const { user } = useSession();
  const { data, error } = useQuery(calendarsQuery(user.id));
  const [removing, setRemoving] = useState<Calendar>();
  const off = data?.allowed_origins.length === 0;
  const full = data?.calendars.length === MAX_CALENDARS;
  return (
    <SettingsSection
      stacked
      title={t("calendar.title")}
      description={t(off ? "calendar.off" : "calendar.hint")}
    >
      {!data && <ErrorText error={error} />}
      {full && <p className="hint">{t("calendar.full", { number: MAX_CALENDARS })}</p>}
      {data && !off && !full && <AddForm />}
      {data && (!off || data.calendars.length > 0) && (
        <Entries empty={t("calendar.none")}>
          {data.calendars.map((calendar) => (
            <CalendarEntry key={calendar.id} calendar={calendar} onRemove={setRemoving} />
          ))}
        </Entries>
      )}
      {removing && (
        <ConfirmDialog
          title={t("calendar.removeTitle", { name: removing.name || removing.host })}
          description={t("calendar.removeBody")}
          confirm={t("calendar.remove")}
          tone="danger"
          action={() => removeCalendar(user.id, removing.id)}
          onClose={() => setRemoving(undefined)}
        />
      )}
    </SettingsSection>
  );
}

function AddForm(): ReactNode {
  const { t } = useTranslation();
  const { user } = useSession();
  const [url, setUrl] = useState("");
  const { mutate, isPending, error } = useAction({
    mutationFn: () => addCalendar(user.id, url),
    onSuccess() {
      setUrl("");
      toast(t("calendar.added"));
    },
    gcTime: 0,
  });
  return (
    <div>
      <form
        className="field-row"
        onSubmit={(event) => {
          event.preventDefault();
          mutate();
        }}
      >
        <TextField
          label={t("calendar.address")}
          hint={t(isPending ? "calendar.reading" : "calendar.addressHint")}
          required
          inputMode="url"
          maxLength={MAX_TEXT_LENGTH}
          autoComplete="off"
          spellCheck={false}
          value={url}
          onChange={(event) => setUrl(event.target.value)}
        />
        <Button type="submit" tone="primary" busy={isPending}>
          {t("calendar.add")}
        </Button>
        <ErrorText error={error} />
      </form>
      <details className="calendar-help">
        <summary>{t("calendar.where")}</summary>
        <dl>
          {PROVIDERS.map((provider) => (
            <div key={provider}>
              <dt>{t(`calendar.providers.${provider}.name`)}</dt>
              <dd className="hint">{t(`calendar.providers.${provider}.steps`)}</dd>
            </div>
          ))}
        </dl>
      </details>
    </div>
  );
}

interface EntryProps {
  calendar: Calendar;
  onRemove(calendar: Calendar): void;
}

function CalendarEntry({ calendar, onRemove }: EntryProps): ReactNode {
  const { t, i18n } = useTranslation();
  const { user } = useSession();
  const refresh = useAction({ mutationFn: () => refreshCalendar(user.id, calendar.id) });
  const { host, failure, unreadable } = calendar;
  const name = calendar.name || host;
  const refreshing = refresh.isPending || calendar.refreshing;
  const facts = [
    name !== host && host,
    refreshing
      ? t("calendar.refreshing")
      : t("calendar.readAt", { date: dateAndTime(calendar.read_at, i18n.language) }),
    unreadable > 0 && t("calendar.unreadable", { number: unreadable }),
  ];
  return (
    <li className="calendar-entry">
      <div className="entry-text">
        {name}
        <Facts facts={facts} />
      </div>
      <Button
        tone="quiet"
        icon={RefreshCw}
        busy={refreshing}
        title={t("calendar.refresh")}
        aria-label={`${t("calendar.refresh")}: ${name}`}
        onClick={() => refresh.mutate()}
      />
      <Button
        tone="quiet"
        aria-label={`${t("calendar.remove")}: ${name}`}
        onClick={() => onRemove(calendar)}
      >
        {t("calendar.remove")}
      </Button>
      {failure && !refresh.isPending && (
        <p className="error-text" role="alert">
          {t(`error.feed_${failure}`)} {t("calendar.kept")}
        </p>
      )}
      <ErrorText error={refresh.error} />
    </li>
  );
}

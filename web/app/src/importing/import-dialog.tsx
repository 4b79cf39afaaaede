import { type ReactNode, useEffect, useState } from "react";
import { useTranslation } from "react-i18next";
import { navigate } from "wouter/use-browser-location";
import { MAX_TITLE_LENGTH } from "../api/limits.ts";
import { DAY_LIMITS } from "../meeting/held.ts";
import { daysToAsk } from "../retention/keep-days.ts";
import { KeepFields } from "../retention/keep-fields.tsx";
import { useSession } from "../session/context.tsx";
import { AudienceField } from "../sharing/audience-field.tsx";
import { LanguageField } from "../start/language-field.tsx";
import { fileSize } from "../text/format.ts";
import { Button } from "../ui/button.tsx";
import { ConfirmDialog, Dialog } from "../ui/dialog.tsx";
import { ErrorText } from "../ui/error-text.tsx";
import { TextField } from "../ui/fields.tsx";
import { useSignal } from "../ui/signal.ts";
import {
  defaultLanguage,
  useChosenWorkspace,
  useFreshWorkspaces,
} from "../workspace/chosen-workspace.ts";
import { isTranscript } from "./transcript-file.ts";

/** Asks about each chosen file in turn. One whose import is unfinished just goes on. */
export function ImportDialog(): ReactNode {
  const { t, i18n } = useTranslation();
  const { importer } = useSession();
  const [file] = useSignal(importer.chosen);
  const [checked, setChecked] = useState<{ file: File; isText?: boolean; error?: Error }>();

  useEffect(() => {
    if (!file) return;
    Promise.all([importer.resumeKnown(file), isTranscript(file)]).then(
      ([id, isText]) => {
        if (!id) return setChecked({ file, isText });
        importer.dismiss(file);
        navigate(`/meetings/${id}`);
      },
      (error: Error) => setChecked({ file, error }),
    );
  }, [importer, file]);

  if (!file || checked?.file !== file) return null;
  const description = `${file.name} · ${fileSize(file.size, i18n.language)}`;
  const close = (): void => importer.dismiss(file);

  if (checked.error) {
    return (
      <Dialog title={t("import.failedTitle")} description={description} onClose={close}>
        <ErrorText error={checked.error} />
        <div className="dialog-actions">
          <Button onClick={close}>{t("common.close")}</Button>
        </div>
      </Dialog>
    );
  }

  return (
    <ImportForm file={file} isText={checked.isText} description={description} onClose={close} />
  );
}

interface FormProps {
  file: File;
  /** It is a transcript, so there is no audio to ask about. */
  isText: boolean | undefined;
  description: string;
  onClose(): void;
}

function ImportForm({ file, isText, description, onClose }: FormProps): ReactNode {
  const { t } = useTranslation();
  const { importer } = useSession();
  const workspace = useChosenWorkspace();
  const [isPrivate, setPrivate] = useState(false);
  useFreshWorkspaces();

  const start = async (form: FormData): Promise<void> => {
    const title = String(form.get("title")).trim();
    const language = String(form.get("language"));
    const id = await importer.start(file, {
      title,
      language,
      workspace_id: workspace?.id,
      private: isPrivate,
      keep_audio_days: daysToAsk(form, workspace?.keep_audio_days),
      held_on: String(form.get("day")) || undefined,
    });
    navigate(`/meetings/${id}`);
  };
  // A Mac gives Korean names with each syllable taken apart.
  const name = file.name.normalize().replace(/(.)\.\w{1,5}$/, "$1");
  return (
    <ConfirmDialog
      title={t("import.button")}
      description={description}
      confirm={t("import.confirm")}
      action={start}
      onClose={onClose}
    >
      {isText && <p className="hint">{t("import.transcriptHint")}</p>}
      <TextField
        label={t("start.title")}
        name="title"
        defaultValue={[...name].slice(0, MAX_TITLE_LENGTH).join("")}
        maxLength={MAX_TITLE_LENGTH}
        autoComplete="off"
      />
      <TextField
        label={t("import.day")}
        hint={t(isText ? "import.dayOfTextHint" : "import.dayHint")}
        type="date"
        name="day"
        {...DAY_LIMITS}
      />
      <LanguageField name="language" defaultValue={isText ? "auto" : defaultLanguage(workspace)} />
      <AudienceField
        workspaceName={workspace?.name ?? ""}
        isPrivate={isPrivate}
        onChange={setPrivate}
      />
      {!isText && (
        <KeepFields label={t("retention.meeting")} defaultDays={workspace?.keep_audio_days} />
      )}
    </ConfirmDialog>
  );
}

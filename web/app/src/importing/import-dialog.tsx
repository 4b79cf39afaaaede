import { type ReactNode, useEffect, useState } from "react";
import { useTranslation } from "react-i18next";
import { navigate } from "wouter/use-browser-location";
import { MAX_TITLE_LENGTH } from "../api/limits.ts";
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

/** Asks about each chosen file in turn. One whose import is unfinished just goes on. */
export function ImportDialog(): ReactNode {
  const { t, i18n } = useTranslation();
  const { importer } = useSession();
  const [file] = useSignal(importer.chosen);
  const [checked, setChecked] = useState<{ file: File; error?: Error }>();

  useEffect(() => {
    if (!file) return;
    importer.resumeKnown(file).then(
      (id) => {
        if (!id) return setChecked({ file });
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

  return <ImportForm file={file} description={description} onClose={close} />;
}

function ImportForm(props: { file: File; description: string; onClose(): void }): ReactNode {
  const { file, description, onClose } = props;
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
      <TextField
        label={t("start.title")}
        name="title"
        defaultValue={[...name].slice(0, MAX_TITLE_LENGTH).join("")}
        maxLength={MAX_TITLE_LENGTH}
        autoComplete="off"
      />
      <LanguageField name="language" defaultValue={defaultLanguage(workspace)} />
      <AudienceField
        workspaceName={workspace?.name ?? ""}
        isPrivate={isPrivate}
        onChange={setPrivate}
      />
      <KeepFields label={t("retention.meeting")} defaultDays={workspace?.keep_audio_days} />
    </ConfirmDialog>
  );
}

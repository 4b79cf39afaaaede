/** Where the sound comes from. Each works before and during a recording. */

import { canShareSound, listMicrophones, type Microphone, whyUnsupported } from "@ieum/recorder";
import { MonitorSpeaker } from "lucide-react";
import { type ReactNode, useEffect, useState } from "react";
import { useTranslation } from "react-i18next";
import { load, save } from "../offline/storage.ts";
import { useRecorderState, useSession } from "../session/context.tsx";
import { Banner } from "../ui/banner.tsx";
import { Button } from "../ui/button.tsx";
import { SelectField } from "../ui/fields.tsx";
import { createSignal, useSignal } from "../ui/signal.ts";

const choice = createSignal(load("microphone"));

export function MicrophoneSelect(): ReactNode {
  const { t } = useTranslation();
  const { recorder } = useSession();
  const inUse = useRecorderState((state) => state.microphone?.id);
  const chosen = useSignal(choice);
  const [microphones, setMicrophones] = useState<Microphone[]>([]);

  // biome-ignore lint/correctness/useExhaustiveDependencies: names appear once one is in use
  useEffect(() => {
    const list = (): void => void listMicrophones().then(setMicrophones);
    list();
    navigator.mediaDevices.addEventListener("devicechange", list);
    return () => navigator.mediaDevices.removeEventListener("devicechange", list);
  }, [inUse]);

  function choose(id: string | undefined): void {
    choice.set(id);
    save("microphone", id);
    recorder.chooseMicrophone(id ?? null);
  }

  // Chromium lists the system's default as a device of its own.
  const options = microphones.filter(({ id }) => id !== "default");
  const shown = chosen && options.find(({ id }) => id === (inUse ?? chosen));
  return (
    <SelectField
      label={t("input.microphone")}
      value={shown ? shown.id : ""}
      onChange={(event) => choose(event.target.value || undefined)}
    >
      <option value="">{t("input.default")}</option>
      {options.map(({ id, label }, index) => (
        <option key={id} value={id}>
          {label || t("input.numbered", { number: index + 1 })}
        </option>
      ))}
    </SelectField>
  );
}

export function ShareSound(): ReactNode {
  const { t } = useTranslation();
  const { recorder } = useSession();
  const sharing = useRecorderState((state) => state.sharing);
  const [silent, setSilent] = useState(false);
  if (!canShareSound()) return null;

  async function toggle(): Promise<void> {
    if (sharing) recorder.stopSharing();
    else setSilent((await recorder.shareSound()) === "no_sound");
  }

  return (
    <div className="option">
      <Button tone="quiet" icon={MonitorSpeaker} title={t("input.shareHint")} onClick={toggle}>
        {t(sharing ? "input.stopSharing" : "input.share")}
      </Button>
      <p className={silent ? "hint warning" : "hint"} aria-live="polite">
        {sharing && t("input.sharing")}
        {silent && t("input.noSound")}
      </p>
    </div>
  );
}

/** Says why the button will not work, before it is pressed. */
export function UnsupportedNotice(): ReactNode {
  const { t } = useTranslation();
  const reason = whyUnsupported();
  if (!reason) return null;
  return (
    <Banner tone="warning" title={t(`start.${reason}.title`)}>
      {t(`start.${reason}.body`)}
    </Banner>
  );
}

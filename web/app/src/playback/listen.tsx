import { Play, Square } from "lucide-react";
import { type ReactNode, useRef, useState } from "react";
import { useTranslation } from "react-i18next";
import { Button } from "../ui/button.tsx";
import { pauseOtherAudio } from "./playback.ts";

interface Props {
  url: string;
  /** The part to play, if not all of it. */
  span?: { startMs: number; endMs: number };
}

/** Fetches nothing until it is played, and plays from the start each time. */
export function Listen({ url, span }: Props): ReactNode {
  const { t } = useTranslation();
  const audio = useRef<HTMLAudioElement>(null);
  const [state, setState] = useState<"stopped" | "playing" | "failed">("stopped");
  const playing = state === "playing";

  function play(): void {
    audio.current?.load();
    // A failure also comes as the element's error event.
    audio.current?.play().catch(() => {});
  }

  return (
    <>
      {/* biome-ignore lint/a11y/useMediaCaption: its words are beside it, or are what is asked for */}
      <audio
        ref={audio}
        src={span ? `${url}#t=${span.startMs / 1000},${span.endMs / 1000}` : url}
        preload="none"
        onPlay={({ currentTarget }) => {
          pauseOtherAudio(currentTarget);
          setState("playing");
        }}
        onPause={({ currentTarget }) => setState(currentTarget.error ? "failed" : "stopped")}
        onError={() => setState("failed")}
      />
      <Button
        tone="quiet"
        icon={playing ? Square : Play}
        onClick={() => (playing ? audio.current?.pause() : play())}
      >
        {t(playing ? "listen.stop" : "listen.play")}
      </Button>
      {state === "failed" && (
        <p className="error-text" role="alert">
          {t("listen.failed")}
        </p>
      )}
    </>
  );
}

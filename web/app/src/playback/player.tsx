import { Pause, Play } from "lucide-react";
import { type KeyboardEvent, type ReactNode, useState } from "react";
import { useTranslation } from "react-i18next";
import type { Row } from "../api/types.ts";
import type { MeetingView } from "../meeting/view.ts";
import { clock } from "../text/format.ts";
import { Button } from "../ui/button.tsx";
import { useSignal } from "../ui/signal.ts";
import { keptAudioUrl } from "./api.ts";
import { AudioMenu } from "./audio-menu.tsx";
import { type Playback, pauseOtherAudio } from "./playback.ts";
import { usePlayingRow } from "./use-playing-row.ts";

const RATES = [1, 1.25, 1.5, 2, 0.75];
const KEY_STEPS_MS: Record<string, number> = { ArrowLeft: -5000, ArrowRight: 5000 };

interface Props {
  view: MeetingView;
  rows: readonly Row[];
  playback: Playback;
}

/** Fetches nothing until it is played. */
export function Player({ view, rows, playback }: Props): ReactNode {
  const { t } = useTranslation();
  const [state, setState] = useState<"paused" | "playing" | "failed">("paused");
  const [rate, setRate] = useState(1);
  const playing = state === "playing";
  usePlayingRow(playback, rows);

  function nextRate(): void {
    const next = RATES[RATES.indexOf(rate) + 1] ?? 1;
    playback.setRate(next);
    setRate(next);
  }

  return (
    <section className="player card" aria-label={t("player.label")}>
      {/* biome-ignore lint/a11y/useMediaCaption: the transcript beside it is its text */}
      <audio
        ref={playback.attach}
        src={keptAudioUrl(view.id)}
        preload="none"
        onPlay={({ currentTarget }) => {
          pauseOtherAudio(currentTarget);
          setState("playing");
        }}
        onPause={({ currentTarget }) => setState(currentTarget.error ? "failed" : "paused")}
        onError={() => setState("failed")}
        onTimeUpdate={({ currentTarget: audio }) => {
          if (audio.readyState > 0) playback.positionMs.set(audio.currentTime * 1000);
        }}
      />
      <Button
        tone="primary"
        icon={playing ? Pause : Play}
        aria-label={t(playing ? "player.pause" : "player.play")}
        onClick={() => (playing ? playback.pause() : playback.play())}
      />
      <Position playback={playback} durationMs={view.durationMs} />
      <Button
        tone="quiet"
        className="rate figure"
        aria-label={t("player.rate", { rate })}
        repeats
        onClick={nextRate}
      >
        {rate}×
      </Button>
      <AudioMenu view={view} />
      {state === "failed" && (
        <p className="error-text" role="alert">
          {t("player.failed")}
        </p>
      )}
    </section>
  );
}

interface PositionProps {
  playback: Playback;
  durationMs: number;
}

function Position({ playback, durationMs }: PositionProps): ReactNode {
  const { t } = useTranslation();
  const atMs = useSignal(playback.positionMs) ?? 0;

  function step(event: KeyboardEvent): void {
    const stepMs = KEY_STEPS_MS[event.key];
    if (!stepMs) return;
    event.preventDefault();
    playback.seek(Math.min(Math.max(0, atMs + stepMs), durationMs));
  }

  return (
    <div className="player-position">
      <input
        type="range"
        aria-label={t("player.position")}
        aria-valuetext={clock(atMs)}
        max={durationMs}
        step="any"
        value={atMs}
        onChange={(event) => playback.seek(event.target.valueAsNumber)}
        onKeyDown={step}
      />
      <span className="figure">{clock(atMs)}</span>
      <span className="figure">{clock(durationMs)}</span>
    </div>
  );
}

/** On the strip. */
export function Playhead({ playback, durationMs }: PositionProps): ReactNode {
  const atMs = useSignal(playback.positionMs);
  if (atMs === null) return null;
  return <i className="playhead" style={{ left: `${Math.min(1, atMs / durationMs) * 100}%` }} />;
}

import { type ReactNode, useEffect, useRef } from "react";
import { useTranslation } from "react-i18next";
import { useSession } from "../session/context.tsx";

const BAR_PX = 3;
const PITCH_PX = 6;
const MOST_BARS = 120;
/** Screen readers, and people who ask for less motion, get about one value a second. */
const LEVELS_PER_VALUE = 16;

/** The last few seconds of loudness. It draws on a canvas, outside React, as levels arrive. */
export function LevelMeter(): ReactNode {
  const { t } = useTranslation();
  const { recorder } = useSession();
  const canvasRef = useRef<HTMLCanvasElement>(null);
  const meterRef = useRef<HTMLMeterElement>(null);

  useEffect(() => {
    const levels: number[] = [];
    const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");
    let count = 0;
    return recorder.onLevel((level: number) => {
      levels.unshift(level);
      levels.length = Math.min(levels.length, MOST_BARS);
      if (document.hidden || !canvasRef.current || !meterRef.current) return;
      const valueIsDue = count++ % LEVELS_PER_VALUE === 0;
      if (valueIsDue || !reducedMotion.matches) draw(canvasRef.current, levels);
      if (valueIsDue) meterRef.current.value = Math.max(...levels.slice(0, LEVELS_PER_VALUE));
    });
  }, [recorder]);

  return (
    <div className="level-meter">
      <canvas ref={canvasRef} />
      <meter ref={meterRef} className="visually-hidden" aria-label={t("console.level")} />
    </div>
  );
}

function draw(canvas: HTMLCanvasElement, newestFirst: number[]): void {
  const context = canvas.getContext("2d");
  if (!context) return;
  const { clientWidth: width, clientHeight: height } = canvas;
  const [pixelsX, pixelsY] = [width, height].map((size) => Math.round(size * devicePixelRatio));
  if (canvas.width !== pixelsX || canvas.height !== pixelsY) {
    Object.assign(canvas, { width: pixelsX, height: pixelsY });
  }
  context.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
  context.clearRect(0, 0, width, height);
  context.strokeStyle = getComputedStyle(canvas).color;
  context.lineWidth = BAR_PX;
  context.lineCap = "round";
  context.beginPath();
  for (let bar = 0; bar * PITCH_PX + BAR_PX <= width; bar++) {
    // Squared, so that a room's hum lies flat and speech stands out.
    const size = Math.max(0.1, (newestFirst[bar] ?? 0) ** 2 * (height - BAR_PX));
    const x = width - BAR_PX / 2 - bar * PITCH_PX;
    context.moveTo(x, (height - size) / 2);
    context.lineTo(x, (height + size) / 2);
  }
  context.stroke();
}

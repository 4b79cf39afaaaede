import react from "@vitejs/plugin-react";
import { defineConfig } from "vite";

export default defineConfig({
  plugins: [react()],
  // The page's content security policy refuses a worklet that is inlined as a data URL.
  build: { assetsInlineLimit: 0, reportCompressedSize: false },
  worker: { format: "es" },
});

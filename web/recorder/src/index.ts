export { createRecorder } from "./browser/page.ts";
export { recordSample, type SampleOptions } from "./browser/sample.ts";
export type { Unsupported } from "./browser/support.ts";
export { canShareSound, listMicrophones, whyUnsupported } from "./browser/support.ts";
export type * from "./recorder.ts";
export type * from "./state.ts";
export type { Changes, Durations, Row } from "./wire.ts";

const WHISPER_SIZES = ["tiny", "base", "small", "large-v3-turbo"];

/** A speech model's name for people, which is the same in every language. */
export function modelName(model: string): string {
  if (model === "parakeet") return "Parakeet";
  return WHISPER_SIZES.includes(model) ? `Whisper ${model}` : model;
}

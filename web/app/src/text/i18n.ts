import i18next from "i18next";
import { initReactI18next } from "react-i18next";
import { load, save } from "../offline/storage.ts";
import { en, ko } from "./strings.ts";

declare module "i18next" {
  interface CustomTypeOptions {
    resources: { translation: typeof en };
  }
}

/** Each under its own name, so that people find theirs whichever is showing. */
export const LANGUAGES = { en: "English", ko: "한국어" } as const;
export type Language = keyof typeof LANGUAGES;

export function startI18n(): void {
  i18next.on("languageChanged", (language: string) => {
    document.documentElement.lang = language;
  });
  const preferred = navigator.languages.map((tag) => tag.slice(0, 2));
  void i18next.use(initReactI18next).init({
    lng: load("language") ?? preferred.find((code) => code in LANGUAGES) ?? "en",
    resources: { en: { translation: en }, ko: { translation: ko } },
    initAsync: false,
    // React escapes.
    interpolation: { escapeValue: false },
  });
}

export function chooseLanguage(language: Language): void {
  save("language", language);
  void i18next.changeLanguage(language);
}

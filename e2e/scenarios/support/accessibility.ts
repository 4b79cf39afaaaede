import { expect, type Page } from "@playwright/test";
import axe from "axe-core";

const LAPTOP = { width: 1280, height: 800 };
const PHONE = { width: 360, height: 740 };

/** Over the two languages, each theme is seen at each width. */
const LOOKS = {
  en: [
    ["light", LAPTOP],
    ["dark", PHONE],
  ],
  ko: [
    ["dark", LAPTOP],
    ["light", PHONE],
  ],
} as const;

export type Language = keyof typeof LOOKS;

/** In both themes, axe finds no serious fault, and nothing is wider than the window. */
export async function expectAccessible(
  page: Page,
  language: Language,
  name: string,
): Promise<void> {
  await expect(page.locator("html")).toHaveAttribute("lang", language);
  await expect(page.locator(".loading")).toHaveCount(0);
  if (await page.evaluate("typeof axe === 'undefined'")) await page.evaluate(axe.source);
  for (const [colorScheme, size] of LOOKS[language]) {
    await page.emulateMedia({ colorScheme });
    await page.setViewportSize(size);
    const faults = await page.evaluate(findFaults);
    expect.soft(faults, `${name}, ${language}, ${colorScheme}`).toEqual([]);
  }
}

async function findFaults(): Promise<string[]> {
  const inPage = (window as unknown as { axe: typeof axe }).axe;
  const { violations } = await inPage.run({ resultTypes: ["violations"] });
  const serious = violations
    .filter(({ impact }) => impact === "serious" || impact === "critical")
    .flatMap(({ nodes }) => nodes.map((node) => `${node.html}: ${node.failureSummary}`));
  const tooWide = [...document.querySelectorAll("html, main, dialog")]
    .filter((element) => element.scrollWidth > element.clientWidth)
    .map((element) => `${element.localName} scrolls sideways`);
  return [...serious, ...tooWide];
}

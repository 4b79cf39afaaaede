/** The server names the file. */
export function download(href: string): void {
  Object.assign(document.createElement("a"), { href, download: "" }).click();
}

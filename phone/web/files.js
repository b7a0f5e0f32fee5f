// Giving the family a file, and taking one from them.

const MOST_BYTES = 25e6; // so that a video, picked by mistake, is refused and does not fill the memory

/** @typedef {{name: string, base64: string}} Made */

/**
 * A download link traps an iPhone's home-screen app, so the file is shared where it can be.
 * @param {Made} made @returns {Promise<boolean>} false if sharing needs another tap
 */
export async function giveFile({ name, base64 }) {
  const bytes = Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0));
  const files = [new File([bytes], name, { type: name.endsWith(".csv") ? "text/csv" : "application/zip" })];
  const hasLapsed = navigator.userActivation?.isActive === false;
  try {
    if (navigator.canShare?.({ files })) {
      if (!hasLapsed) await navigator.share({ files });
      return !hasLapsed;
    }
  } catch (error) {
    if (error instanceof DOMException && error.name === "AbortError") return true; // they changed their mind
  }
  Object.assign(document.createElement("a"), { href: URL.createObjectURL(files[0]), download: name }).click();
  return true;
}

/** @param {(bytes: Uint8Array) => void} take */
export function pickFile(take) {
  document.getElementById("picker")?.remove();
  const picker = Object.assign(document.createElement("input"), { type: "file", id: "picker", hidden: true });
  picker.addEventListener("change", async () => picker.files?.[0] && take(new Uint8Array(await picker.files[0].slice(0, MOST_BYTES).arrayBuffer())));
  document.body.appendChild(picker).click(); // Safari loses one that is not in the page
}

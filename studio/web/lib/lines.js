import { diffLines } from "./diff.js";

/**
 * Gives edited text its line ends back, since a textarea turns them all into "\n".
 * A line that was kept ends as it did, and a new one as the line before it.
 * @param {string} original
 * @param {string} edited
 */
export function withLineEnds(original, edited) {
  const ends = original.match(/\r\n?|\n/g) ?? [];
  if (!original.includes("\r")) return edited;
  const after = edited.split("\n");
  let text = "";
  let end = ends[0];
  let read = 0;
  let written = 0;
  for (const line of diffLines(original.split(/\r\n?|\n/), after)) {
    if (line.mark !== "+") {
      end = ends[read] ?? end;
      read++;
    }
    if (line.mark === "-") continue;
    written++;
    text += written < after.length ? line.text + end : line.text;
  }
  return text;
}

/** @typedef {{ mark: " " | "+" | "-", text: string }} Line */

// Past this many pairs of lines, all old ones go and all new ones come.
const maxPairs = 1_000_000;

/**
 * Compares lines by their longest common subsequence.
 * @param {string[]} before
 * @param {string[]} after
 * @returns {Line[]}
 */
export function diffLines(before, after) {
  const width = after.length + 1;
  const exact = before.length * after.length <= maxPairs;
  const common = new Uint32Array(exact ? (before.length + 1) * width : 0);
  for (let i = before.length - 1; exact && i >= 0; i--) {
    for (let j = after.length - 1; j >= 0; j--) {
      const at = i * width + j;
      common[at] = before[i] === after[j] ? common[at + width + 1] + 1 : Math.max(common[at + width], common[at + 1]);
    }
  }
  /** @type {Line[]} */
  const lines = [];
  for (let i = 0, j = 0; i < before.length || j < after.length; ) {
    if (before[i] === after[j]) {
      lines.push({ mark: " ", text: before[i++] });
      j++;
    } else if (i < before.length && (j === after.length || !exact || common[(i + 1) * width + j] >= common[i * width + j + 1])) {
      lines.push({ mark: "-", text: before[i++] });
    } else {
      lines.push({ mark: "+", text: after[j++] });
    }
  }
  return lines;
}

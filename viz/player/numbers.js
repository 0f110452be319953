/** How numbers are printed. `viz/working/numbers.py` follows the same rule. */

const SUPERSCRIPTS = "⁰¹²³⁴⁵⁶⁷⁸⁹";

/**
 * Four significant digits, but at least two decimals up to 100,000, with no trailing zeros.
 * @param {number} value
 */
export function short(value) {
  const size = Math.abs(value);
  if (size === 0) return "0";
  const sign = value < 0 ? "−" : "";
  if (size >= 1e-4 && size < 1e7) {
    return sign + Number(size < 100 ? size.toPrecision(4) : size.toFixed(size < 1e5 ? 2 : 0));
  }
  const [digits, power] = size.toExponential(2).split("e");
  const raised = [...String(Number(power))].map((c) => SUPERSCRIPTS[Number(c)] ?? "⁻").join("");
  return `${sign}${Number(digits)}×10${raised}`;
}

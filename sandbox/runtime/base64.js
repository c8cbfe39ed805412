// As lenient as Postman's, which scripts count on to read the base64url of a JWT.

const DIGITS = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

/** @param {unknown} given One byte in each character. */
export function btoa(given) {
  const text = String(given);
  const groups = [];
  for (let index = 0; index < text.length; index += 3) {
    const left = text.length - index;
    let bits = 0;
    for (let offset = 0; offset < 3; offset++) bits = (bits << 8) | (text.charCodeAt(index + offset) & 255);
    const tail = (left > 1 ? DIGITS[(bits >> 6) & 63] : "=") + (left > 2 ? DIGITS[bits & 63] : "=");
    groups.push(DIGITS[bits >> 18] + DIGITS[(bits >> 12) & 63] + tail);
  }
  return groups.join("");
}

/** @param {unknown} given */
export function atob(given) {
  const bytes = [];
  let bits = 0;
  let count = 0;
  for (const character of String(given).split("=")[0].replaceAll("-", "+").replaceAll("_", "/")) {
    const digit = DIGITS.indexOf(character);
    if (digit < 0) continue;
    bits = (bits << 6) | digit;
    count += 6;
    if (count < 8) continue;
    count -= 8;
    bytes.push(String.fromCharCode((bits >> count) & 255));
  }
  return bytes.join("");
}

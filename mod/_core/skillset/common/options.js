/** Refuses what is not an object of known keys, so that a misspelt option is never passed over. */
export function checkOptions(options, known) {
  if (Object.prototype.toString.call(options) !== "[object Object]") {
    throw new TypeError(`The options must be an object, with any of: ${known.join(", ")}.`);
  }
  const unknown = Object.keys(options).find((key) => !known.includes(key));
  if (unknown) throw new TypeError(`There is no option "${unknown}". There are: ${known.join(", ")}.`);
}

/** Sections, keys and comments of TDF text. */
export const tokens =
  /(?<comment>\/\/.*|\/\*[^]*?(?:\*\/|$))|(?<keyword>\[[^[\]\n]*\])|(?<name>\b\w+(?=[ \t]*=))|(?<number>(?<==[ \t]?)-?[\d.]+(?=[ \t]*;))/g;

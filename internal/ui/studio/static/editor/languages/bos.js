const KEYWORDS =
  "piece|static-var|var|if|else|while|for|break|continue|return|asm|move|turn|spin|stop-spin|wait-for-turn|" +
  "wait-for-move|show|hide|cache|dont-cache|shade|dont-shade|dont-shadow|emit-sfx|explode|sleep|signal|" +
  "set-signal-mask|call-script|start-script|set|get|rand|attach-unit|drop-unit|play-sound|mission-command|" +
  "to|around|along|speed|now|accelerate|decelerate|from|type|and|or|xor|not|[xyz]-axis";

/** The words, functions, values and comments of a script's source. */
export const tokens = new RegExp(
  [
    String.raw`(?<comment>//.*|/\*[^]*?(?:\*/|$))`,
    String.raw`(?<string>"[^"\n]*")`,
    String.raw`(?<keyword>#\w+|(?<![\w-])(?:${KEYWORDS})(?![\w-]))`,
    String.raw`(?<name>\b[a-z_]\w*(?=\())`,
    String.raw`(?<number><-?[\d.]+>|\[-?[\d.]+\]|(?<!\w-?)(?:0x[\da-f]+|[\d.]*\d|true|false)\b)`,
  ].join("|"),
  "gi",
);

// Which typed lines may hold a password. They are never stored, and are shown cut short.

const LOGIN = /^\s*!?(?:connect|create|apply)\s+\S+(?=\s+\S)/i;
const PASSWORD_COMMAND = /^\s*!?@(?:pa|pc|newp)\w*(?=\s+\S)/i;
const RENAME = /^\s*!?@na?m?e?\s([^=]*)=\s*\S+(?=\s+\S)/i;

/**
 * @param {string} line
 * @param {string} player who is signed in
 * @returns {string} the line, or its harmless start if the rest may be a password
 */
export function withoutPassword(line, player) {
  const start = LOGIN.exec(line) ?? PASSWORD_COMMAND.exec(line) ?? renameOfPlayer(line, player);
  return start ? `${start[0]} ••••••` : line;
}

/**
 * @param {string} line
 * @param {string} player
 */
function renameOfPlayer(line, player) {
  const match = RENAME.exec(line);
  const target = match?.[1]?.trim().toLowerCase() ?? "";
  return /^(?:me$|[*#$])/.test(target) || player.toLowerCase().startsWith(target) ? match : null;
}

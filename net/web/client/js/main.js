// Joins the parts of the page.

import { Atlas } from "./atlas.js";
import { endings } from "./completion.js";
import { byId, explain, setText } from "./dom.js";
import { Editor } from "./editor.js";
import { startLibrary } from "./library.js";
import { MapView, NEARBY_ROOMS } from "./map.js";
import { showPanels } from "./panels.js";
import { Prompt } from "./prompt.js";
import { renderTable, renderText } from "./render.js";
import { startSearch } from "./search.js";
import { withoutPassword } from "./secrets.js";
import { Session } from "./session.js";
import { startSettings } from "./settings.js";
import { StatusPanels } from "./status.js";
import { Surveyor } from "./surveyor.js";
import { Title } from "./title.js";
import { Transcript } from "./transcript.js";
import { Walker } from "./walker.js";
import { Welcome } from "./welcome.js";

/** @import { DataMessage, Message, RoomInfo, Survey } from "./protocol.js" */

const STATE_LABELS = { connecting: "Connecting…", open: "Connected", retrying: "Reconnecting…", closed: "Disconnected" };

const transcript = new Transcript();
const session = new Session({ change: showState, message: receive, note: (text) => transcript.note(text) });
const surveyor = new Surveyor(session, showSurvey);
const prompt = new Prompt({ send: sendTyped, mayKeep, words, turn: (pages) => transcript.turn(pages) });
const walker = new Walker(surveyor, send, (text) => prompt.hint(text));
const welcome = new Welcome(session);
const editor = new Editor(session);
const map = new MapView();
const status = new StatusPanels();
const title = new Title();

let player = "";
let atlas = new Atlas(player);
/** @type {string[]} */
let commands = [];

/**
 * @param {string} line
 * @param {boolean} [secret]
 */
function send(line, secret = false) {
  if (!session.send(line)) return false;
  // Before login any line may be a password that was typed ahead of its question.
  if (!secret && line && session.player) transcript.echo(withoutPassword(line, session.player));
  transcript.follow();
  return true;
}

/** @type {typeof send} */
function sendTyped(line, secret) {
  walker.stop();
  return send(line, secret);
}

/** @param {string} line */
function mayKeep(line) {
  return Boolean(session.player) && withoutPassword(line, session.player) === line;
}

function words() {
  const { exits = [], actions = [], players = [], things = [], carrying = [], online = [] } = surveyor.latest ?? {};
  const ways = exits.map(({ name }) => name);
  const names = [...players, ...things, ...carrying, ...online].flatMap(({ name }) => endings(name));
  return { verbs: [...ways, ...actions, ...commands], nouns: [...names, ...ways, ...commands] };
}

/** @param {Message} message */
function receive(message) {
  if (message.type === "text" || message.type === "table") {
    transcript.add(message.type === "text" ? renderText(message) : renderTable(message));
    if (message.type === "text") welcome.hear(message);
    title.countLine();
    if (message.type === "table" || !message.channel) surveyor.soon(); // speech changes no panel
  } else if (message.type === "data") {
    receiveData(message);
  } else if (message.type === "secret" || message.type === "plain") {
    prompt.askSecret(message.type === "secret" ? message.prompt : null);
  }
}

/** @param {DataMessage} message */
function receiveData({ name, data }) {
  if (name === "Room.Info") {
    const info = /** @type {RoomInfo} */ (data);
    atlas.enter(info);
    map.show(atlas);
    setText(byId("map-area"), info.area);
    surveyor.soon();
  } else if (StatusPanels.shows(name)) {
    status.update(name, data);
  }
}

/** @param {Survey} survey */
function showSurvey(survey) {
  setText(byId("world"), survey.world);
  title.name(survey.world);
  welcome.update(survey);
  showPanels(survey, (id) => atlas.room(id)?.name);
}

function showState() {
  byId("state").dataset.state = session.state;
  setText(byId("state"), (session.state === "open" && session.player) || STATE_LABELS[session.state]);
  document.body.classList.toggle("playing", Boolean(session.player));
  welcome.show(session.signedOut);
  if (session.state === "open") prompt.hint("");
  else status.clear(); // the next connection is sent those that still hold
  if (session.player !== player) changePlayer();
  surveyor.soon();
}

function changePlayer() {
  const renamed = player && session.player;
  player = session.player;
  if (renamed) {
    atlas.rename(player);
    return;
  }
  atlas = new Atlas(player);
  status.clear();
  if (!player) {
    prompt.forget();
    editor.close();
    return;
  }
  if (matchMedia("(pointer: fine)").matches) prompt.focus();
  session.request("commands").then((names) => (commands = names), () => undefined); // Tab then completes only names
  editor.reopen();
}

/** @param {MouseEvent} event */
function click(event) {
  const button = event.target instanceof Element && event.target.closest("[data-send], [data-fill], [data-walk], [data-describe]");
  if (!(button instanceof HTMLElement || button instanceof SVGElement)) return;
  const { send: command, fill, walk, describe } = button.dataset;
  if (command && !sendTyped(command)) prompt.hint("Not sent: there is no connection yet.");
  if (fill) prompt.fill(fill);
  if (walk) walker.walk(atlas.routes(NEARBY_ROOMS).get(Number(walk)) ?? []);
  if (describe) editor.open("description", Number(describe)).catch((error) => prompt.hint(explain(error)));
  // After a click of the mouse, typing goes on. A finger or a key keeps its place.
  if ((command || walk) && event instanceof PointerEvent && event.pointerType === "mouse") prompt.focus();
}

/**
 * Typing anywhere types a command.
 * @param {KeyboardEvent} event
 */
function redirectTyping(event) {
  const busy = event.target instanceof Element && event.target.closest("input, textarea, dialog");
  if (!busy && /^\S$/u.test(event.key) && !event.ctrlKey && !event.metaKey && !event.altKey) prompt.focus();
}

/**
 * Shows what a button would send, for those who cannot hover over it.
 * @param {FocusEvent} event
 */
function showCommand({ target }) {
  if (target instanceof HTMLElement && target.dataset.send && target.matches(":focus-visible")) prompt.hint(`Sends: ${target.dataset.send}`);
}

document.addEventListener("click", click);
document.addEventListener("keydown", redirectTyping);
document.addEventListener("focusin", showCommand);
byId("save-log").addEventListener("click", () => transcript.download());
byId("quit").addEventListener("click", () => sendTyped("QUIT"));
startSettings();
startSearch(transcript);
startLibrary(session, editor);
session.connect();

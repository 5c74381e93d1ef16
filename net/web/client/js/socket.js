// One WebSocket, and the requests that wait on it. Nothing is ever sent twice.

/** @import { Message, Results } from "./protocol.js" */

const MAX_MESSAGE_BYTES = 1 << 20;
const REPLY_TIMEOUT_MS = 60_000;

export class Socket {
  #socket;
  #onClose;
  #lastId = 0;
  /** @type {Map<number, (reply: {result?: any, error?: string}) => void>} */
  #waiting = new Map();
  #listening = new AbortController();
  /** When the server was last heard from. */
  heardAt = Date.now();

  /** @param {{open: () => void, message: (message: Message) => void, close: () => void}} on */
  constructor(on) {
    const url = new URL("ws", location.href);
    url.protocol = url.protocol.replace("http", "ws");
    this.#socket = new WebSocket(url);
    this.#onClose = on.close;
    const { signal } = this.#listening;
    this.#socket.addEventListener("open", on.open, { signal });
    this.#socket.addEventListener("close", () => this.close(), { signal });
    this.#socket.addEventListener("message", (event) => this.#receive(JSON.parse(event.data), on.message), { signal });
  }

  get isOpen() {
    return this.#socket.readyState === WebSocket.OPEN;
  }

  /** @param {{type: "line", text: string} | {type: "resume", token: string} | {type: "ping"}} message */
  send(message) {
    this.#socket.send(JSON.stringify(message));
  }

  /**
   * Asks something, in order with the lines sent.
   * @template {keyof Results} K
   * @param {K} type
   * @param {object} [fields]
   * @returns {Promise<Results[K]>}
   */
  request(type, fields) {
    return new Promise((resolve, reject) => {
      const id = ++this.#lastId;
      const message = JSON.stringify({ ...fields, type, id });
      if (new Blob([message]).size > MAX_MESSAGE_BYTES) throw new Error("That was not sent: it is over the limit of 1 MiB.");
      const timer = setTimeout(() => this.#waiting.get(id)?.({ error: "The server did not answer." }), REPLY_TIMEOUT_MS);
      this.#waiting.set(id, ({ result, error }) => {
        clearTimeout(timer);
        this.#waiting.delete(id);
        if (error) reject(new Error(error));
        else resolve(result);
      });
      this.#socket.send(message);
    });
  }

  /** Gives up at once: a dead peer would never finish the closing handshake. */
  close() {
    if (this.#listening.signal.aborted) return;
    this.#listening.abort();
    this.#socket.close();
    for (const settle of this.#waiting.values()) settle({ error: "The connection was lost before the server answered." });
    this.#onClose();
  }

  /**
   * @param {Message[]} batch
   * @param {(message: Message) => void} deliver
   */
  #receive(batch, deliver) {
    this.heardAt = Date.now();
    for (const message of batch) {
      if (message.type === "data" && message.name === "Browser.Reply") {
        const reply = /** @type {{id: number}} */ (message.data);
        this.#waiting.get(reply.id)?.(/** @type {object} */ (reply));
      } else {
        deliver(message);
      }
    }
  }
}

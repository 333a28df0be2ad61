/** The socket: it keeps the page up to date, sends moves one at a time, and mends itself. */
import { base, byId } from "./dom.js";
import { applyPatch } from "./patch.js";

/** @typedef {Record<string, any>} Move */
/** @typedef {{error?: string, kind?: string, note?: string, ways?: string[]}} Answer */

const QUIET_MS = 2500;
const SHUT_OUT = 4401;
const LOST = `Connection lost. Reconnecting…${base.startsWith("/gm") ? " If Upcard has stopped, start it again." : ""}`;
const OFFLINE = "Not connected, so that did not count. Try again in a moment.";

/** @type {{move: Move | (() => Move), id: string, resolve: (answer: Answer) => void}[]} */
const queue = [];
/** @type {WebSocket} */
let socket;
/** @type {"connecting" | "live" | "lost"} */
let state = "connecting";
let timer = 0;
let failures = 0;

/**
 * Send a move. One given as a function is made only when its turn comes, so it names the turn as it is by then.
 * @param {Move | (() => Move)} move @returns {Promise<Answer>}
 */
export function send(move) {
  if (state === "lost") return Promise.resolve({ error: OFFLINE });
  return new Promise((resolve) => {
    queue.push({ move, id: crypto.getRandomValues(new Uint32Array(3)).join("-"), resolve });
    if (queue.length === 1) sendFirst();
  });
}

function sendFirst() {
  const [first] = queue;
  if (!first || state !== "live") return;
  if (typeof first.move === "function") first.move = first.move();
  socket.send(JSON.stringify({ ...first.move, id: first.id }));
}

/** @param {() => void} then @param {number} wait */
function after(then, wait) {
  clearTimeout(timer);
  timer = setTimeout(then, wait);
}

/** Phones drop sockets without a word when they sleep, so silence is asked about. */
function ping() {
  socket.send("ping");
  after(lose, QUIET_MS);
}

function lose() {
  socket.onclose = socket.onmessage = null;
  socket.close();
  // Taps saved up while the screen stood still would all land at once, on a table that has moved on.
  for (const { resolve } of queue.splice(1)) resolve({ error: OFFLINE });
  show("lost");
  after(connect, Math.min(2000, 100 * 2 ** failures++));
}

/** @param {typeof state} now */
function show(now) {
  if (now !== state) byId("link").textContent = now === "lost" ? LOST : "";
  document.body.dataset.link = state = now;
}

/** @param {MessageEvent<string>} event */
function receive(event) {
  const message = JSON.parse(event.data);
  after(ping, QUIET_MS);
  if (message.html || message.flags || message.lists) {
    delete document.body.dataset.have;
    applyPatch(message);
  }
  if (state !== "live") {
    failures = 0;
    show("live");
    sendFirst(); // if it had got through before, its id makes this harmless
  } else if (message.ack && message.ack === queue[0]?.id) {
    queue.shift()?.resolve(message);
    sendFirst();
  }
}

function connect() {
  socket = new WebSocket(
    `${location.origin.replace("http", "ws")}${base}/live?have=${document.body.dataset.have ?? ""}`,
  );
  socket.onmessage = receive;
  socket.onclose = ({ code }) => {
    if (code === SHUT_OUT) return document.body.ariaBusy || location.reload(); // a busy page is already leaving
    if (code === 1009) queue.shift()?.resolve({ error: "That is too much at once. Send it in parts." });
    lose();
  };
  after(lose, 2 * QUIET_MS);
}

addEventListener("offline", () => state === "live" && lose());
document.addEventListener("visibilitychange", () => state === "live" && !document.hidden && ping());
connect();

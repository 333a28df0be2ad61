/**
 * The socket: it keeps the page up to date, sends moves one at a time, and reconnects.
 * The TV loads this, so it is written for Chromium 69.
 *
 * A move stays pending until the server answers, and is sent again on a new socket or after a reload. Its id keeps it
 * from counting twice, and its time limit keeps a copy that was stuck on the way from counting late.
 *
 * data-have: on the body, a digest of what the page came with, so that it is not sent again.
 * data-link: on the body, "live" or "lost".
 */
import { base, byId } from "./dom.js";
import { applyPatch } from "./patch.js";

/** @typedef {Record<string, any>} Move */
/** @typedef {{error?: string, kind?: string, note?: string, ways?: string[]}} Answer */
/** @typedef {Move | Promise<Move> | (() => Move)} Coming a move, or `{error}` if there turns out to be none */
/** @typedef {{move: Coming, id: string, at: number, again?: boolean}} Pending */

const ANSWER_MS = 2500;
const SLOW_MS = 500;
const MOVE_SECONDS = 10;
const SHUT_OUT = 4401;
const TOO_BIG = 1009;
const LOST = `Connection lost. Reconnecting…${base.startsWith("/gm") ? " If Upcard has stopped, start it again." : ""}`;
const NOT_SENT = "Not connected, so that was not sent. Try again in a moment.";
const KEPT = `pending ${base}`;

/** @type {(Pending & {resolve: (answer: Answer) => void})[]} */
let queue = [];
/** @type {WebSocket} */
let socket;
/** @type {"connecting" | "live" | "lost"} */
let state = "connecting";
/** How many seconds the server's clock is ahead of ours. @type {number | undefined} */
let ahead;
/** How long the server may be silent before it is asked, while no move is pending. */
let quiet = ANSWER_MS;
let pinged = 0;
let timer = 0;
let slowing = 0;
let slow = false;
/** Whether this screen makes moves, and has taken up those from before. */
let playing = false;
let failures = 0;

/**
 * Send a move, after those before it. One given as a promise keeps its place until it is known. One given as a function
 * builds on those before it: it is made from the page as they leave it, and dropped if one is refused or held up.
 * @param {Coming} move @returns {Promise<Answer>}
 */
export function send(move) {
  if (state === "lost") return Promise.resolve({ error: NOT_SENT });
  const id = crypto.getRandomValues(new Uint32Array(3)).join("-");
  return enqueue({ move: typeof move === "function" && !queue.length ? move() : move, id, at: Date.now() });
}

/** Carry on with the moves that were pending when this tab last left the page. */
export function resume() {
  /** @type {(Pending & {move?: Move})[]} */
  const left = JSON.parse(sessionStorage.getItem(KEPT) || "[]");
  playing = true;
  return left.map(({ move, id, at }) => {
    const known = move && move.move ? move : { error: "The page was left before your move was sent." };
    return { move: known, answer: enqueue({ move: known, id, at, again: true }) };
  });
}

/** @param {Pending} pending @returns {Promise<Answer>} */
const enqueue = (pending) =>
  new Promise((resolve) => {
    const waiting = { ...pending, resolve };
    queue.push(waiting);
    if (queue.length === 1) sendFirst();
    else report();
    if (pending.move instanceof Promise)
      pending.move.then((move) => {
        waiting.move = move;
        if (queue[0] === waiting) sendFirst();
        else report();
      });
  });

function sendFirst() {
  const [first] = queue;
  clearTimeout(slowing);
  if (first && typeof first.move === "function") first.move = first.move();
  if (first) slowing = setTimeout(() => report(true), SLOW_MS);
  if (first && !(first.move instanceof Promise)) {
    if ("error" in first.move) return answerFirst(first.move);
    if (state === "live") transmit(first);
  }
  report();
}

/** @param {Pending} first */
function transmit(first) {
  const expires = ahead === undefined ? ahead : first.at / 1000 + ahead + MOVE_SECONDS;
  socket.send(JSON.stringify({ ...first.move, id: first.id, expires, again: first.again }));
  first.again = true;
  after(lose, 2 * ANSWER_MS); // the server speaks at least every second while it works on a move
  setTimeout(() => document.dispatchEvent(new Event("sent"))); // a browser may hold it back until this task ends
}

/** @param {Answer} answer */
function answerFirst(answer) {
  for (const { resolve } of queue.splice(0, 1)) resolve(answer);
  if (answer.error) dropFollowers("That did not count, so what you did after it was not sent.");
  sendFirst();
}

/** Saved up while the screen stood still, they would land on a table that has moved on. @param {string} error */
function dropFollowers(error) {
  const followers = queue.filter(({ move }) => typeof move === "function");
  queue = queue.filter((each) => !followers.includes(each));
  for (const { resolve } of followers) resolve({ error });
}

/** Say what is pending, and keep it in case of a reload. */
function report(isSlow = slow) {
  const { length } = queue;
  slow = isSlow && length > 0;
  const moves = length > 1 ? `${length} moves` : "move";
  const pending = ` Your last ${moves} ${length > 1 ? "are" : "is"} pending: wait to see what counted.`;
  const text = state === "lost" ? LOST + (length ? pending : "") : slow ? `Sending your ${moves}…` : "";
  if (byId("link").textContent !== text) byId("link").textContent = text;
  if (!playing) return;
  try {
    sessionStorage.setItem(KEPT, JSON.stringify(queue));
  } catch {
    sessionStorage.removeItem(KEPT); // a whole file of monsters may not fit
  }
}

/** @param {() => void} then @param {number} wait */
function after(then, wait) {
  clearTimeout(timer);
  timer = setTimeout(then, wait);
}

/** Phones drop sockets without a word when they sleep, so silence is asked about. */
function ping() {
  pinged = Date.now();
  socket.send("ping");
  after(lose, ANSWER_MS);
}

function lose() {
  socket.onclose = socket.onmessage = socket.onopen = null;
  socket.close();
  dropFollowers("Not connected, so what you did after that move was not sent.");
  document.body.dataset.link = state = "lost";
  report();
  after(connect, Math.min(2000, 100 * 2 ** failures++));
}

/** @param {MessageEvent<string>} event */
function receive(event) {
  const message = JSON.parse(event.data);
  if (message.quiet) quiet = message.quiet * 1000;
  after(ping, queue.length ? ANSWER_MS : quiet);
  // An answer that waited for a sleeping page tells the wrong time.
  if (message.now && Date.now() - pinged < ANSWER_MS) ahead = message.now - Date.now() / 1000;
  if (message.html || message.flags || message.texts || message.lists) {
    delete document.body.dataset.have;
    applyPatch(message);
  }
  if (state !== "live") {
    failures = 0;
    document.body.dataset.link = state = "live";
    sendFirst();
  } else if (queue.length && message.ack === queue[0].id) answerFirst(message);
}

function connect() {
  socket = new WebSocket(
    `${location.origin.replace("http", "ws")}${base}/live?have=${document.body.dataset.have || ""}`,
  );
  socket.onopen = ping;
  socket.onmessage = receive;
  socket.onclose = ({ code }) => {
    // A busy page is already leaving.
    if (code === SHUT_OUT) return document.body.hasAttribute("aria-busy") || location.reload();
    lose();
    if (code === TOO_BIG) answerFirst({ error: "That is too much at once. Send it in parts." });
  };
  after(lose, 2 * ANSWER_MS);
}

addEventListener("offline", () => state === "live" && lose());
document.addEventListener("visibilitychange", () => state === "live" && !document.hidden && ping());
connect();

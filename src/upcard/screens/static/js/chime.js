/** Calling a player: a buzz where the phone can and, if they ask, a chime and the sound of cards. */
import { byId, on } from "./dom.js";

const NOTES = [659, 988];
/** When each starts, its pitch and its length. */
const RUSTLES = [
  [0, 3200, 0.22],
  [0.45, 1400, 0.08],
];
/** Seconds between two cards' sounds, or a big deal would roar. */
const APART = 0.055;
const button = byId("chime");
/** @type {AudioContext | undefined} */
let audio;
let rustled = -APART;

const wanted = () => button.getAttribute("aria-pressed") === "true";

/** A browser lets sound start only in a tap, and stops it again when the phone sleeps. */
function wakeAudio() {
  if (!wanted()) return;
  audio ??= new AudioContext();
  audio.resume();
}

function chime() {
  NOTES.forEach((frequency, place) => {
    if (!audio) return;
    const start = audio.currentTime + 0.16 * place;
    const tone = new OscillatorNode(audio, { frequency });
    const volume = new GainNode(audio);
    volume.gain.setValueAtTime(0.3, start).exponentialRampToValueAtTime(0.001, start + 1);
    tone.connect(volume).connect(audio.destination);
    tone.start(start);
    tone.stop(start + 1);
  });
}

/** A card slides and is turned: two breaths of noise. @param {AudioContext} audio @param {number} from */
function rustle(audio, from) {
  const buffer = audio.createBuffer(1, audio.sampleRate / 4, audio.sampleRate);
  buffer.copyToChannel(
    Float32Array.from({ length: buffer.length }, () => 2 * Math.random() - 1),
    0,
  );
  for (const [at, frequency, seconds] of RUSTLES) {
    const start = from + at;
    const noise = new AudioBufferSourceNode(audio, { buffer });
    const volume = new GainNode(audio, { gain: 0 });
    volume.gain.setValueAtTime(0.001, start).exponentialRampToValueAtTime(0.12, start + seconds / 4);
    volume.gain.exponentialRampToValueAtTime(0.001, start + seconds);
    const band = new BiquadFilterNode(audio, { type: "bandpass", frequency });
    noise.connect(band).connect(volume).connect(audio.destination);
    noise.start(start);
  }
}

export function callPlayer() {
  if (navigator.userActivation?.hasBeenActive) navigator.vibrate?.([120, 60, 120]);
  if (wanted() && audio?.state === "running") chime(); // a stopped one would sound at the next tap
}

on("click", "#chime", () => {
  button.setAttribute("aria-pressed", String(!wanted()));
  localStorage.setItem("chime", String(wanted()));
  wakeAudio();
  if (wanted()) chime();
});
document.addEventListener("turning", (event) => {
  if (!wanted() || audio?.state !== "running") return;
  const start = audio.currentTime + /** @type {CustomEvent} */ (event).detail / 1000;
  if (Math.abs(start - rustled) < APART) return;
  rustled = start;
  rustle(audio, start);
});
document.addEventListener("click", wakeAudio);
button.setAttribute("aria-pressed", localStorage.getItem("chime") ?? "false");

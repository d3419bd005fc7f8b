// Sound, synthesized; a spoken UNO; and a buzz on my turn. Browsers allow none before a tap.
// Emits `uno:audible`.
const { find, on, emit, settings } = uno;

// Each tune is a waveform, a note's length in seconds, and its pitches in hertz. Some depend on the cards at stake.
const scale = (count, from, step) => [...Array(Math.min(count, 12)).keys()].map((it) => from * 2 ** ((it * step) / 12));
const tunes = {
  played: (cards) => (cards ? ["square", 0.05 + cards / 100, 260 - cards * 15, 130 - cards * 7] : ["triangle", 0.05, 330, 196]),
  stacked: (cards) => ["square", 0.05, ...scale(3, 220 * 2 ** (Math.min(cards, 30) / 14), 4)],
  drew: (cards) => ["sine", 0.05, ...scale(cards + 1, 262, 2)],
  took: (cards) => ["sawtooth", 0.08, ...scale(cards + 1, 220, -2)],
  turned_up: (cards) => ["triangle", 0.06, ...scale(cards, 440, 1), 147],
  shed: (cards) => ["triangle", 0.04, ...scale(cards + 1, 660, -2)],
  skipped: ["square", 0.09, 415, 208],
  reversed: ["sine", 0.05, 392, 523, 698, 523, 392],
  swapped: ["sine", 0.06, 330, 660, 392, 587, 440, 523],
  rotated: ["triangle", 0.05, 392, 494, 587, 392, 494, 587, 784],
  flipped: ["sine", 0.05, 262, 370, 523, 740],
  spun: ["square", 0.035, 880, 660, 880, 660, 880, 660, 880, 660],
  challenge_won: ["triangle", 0.12, 294, 294, 587, 880],
  challenge_lost: ["triangle", 0.12, 294, 294, 277, 196],
  called: ["square", 0.1, 659, 988],
  caught: ["square", 0.07, 1175, 880, 1175, 880],
  knocked_out: ["sawtooth", 0.2, 196, 185, 175, 87],
  won: ["triangle", 0.13, 523, 659, 784, 1047, 784, 1047],
  won_match: ["triangle", 0.15, 392, 523, 659, 784, 659, 784, 1047, 1319, 1568, 2093],
  turn: ["sine", 0.11, 784, 1047],
};
const tuneFor = ({ kind, amount, card }) => {
  const stack = card && +find("#discard strong")?.textContent;
  if (stack > amount) return tunes.stacked(stack);
  if (card?.endsWith("everyone")) return tunes.skipped;
  const tune = tunes[kind === "won" && find(".champion") ? "won_match" : kind];
  return typeof tune === "function" ? tune(amount) : tune;
};
let audio;

// Opening the speaker is slow. Safari counts a short timer as part of the tap that set it.
const open = () => setTimeout(() => (audio ??= new AudioContext()).resume().then(() => emit("uno:audible")), 100);
const unlock = (event) => event.isTrusted && navigator.userActivation?.hasBeenActive !== false && open();
for (const name of ["click", "keydown"]) on(name, unlock);
// Where the tap that led here still counts, the first move need not wait for it.
if (navigator.userActivation?.hasBeenActive || find(".shared-screen")) addEventListener("load", open);

const play = ([wave, length, ...pitches], start) => {
  for (const pitch of pitches) {
    const tone = new OscillatorNode(audio, { type: wave, frequency: pitch });
    const level = new GainNode(audio);
    level.gain.setValueAtTime(/sine|triangle/.test(wave) ? 0.16 : 0.04, start);
    level.gain.exponentialRampToValueAtTime(0.001, start + length * 2);
    tone.connect(level).connect(audio.destination);
    tone.start(start);
    tone.stop(start + length * 2);
    start += length;
  }
  return start + 0.08;
};

on("uno:frame", ({ detail: { news, turnCame } }) => {
  // Whoever shows only their hand has a shared screen, which carries the room's sound.
  const heard = find(".hand-only") ? [] : news;
  const melody = [...heard, { kind: turnCame && "turn" }].map(tuneFor).filter(Boolean);
  // The paint comes first.
  setTimeout(() => {
    if (!audio) return;
    if (turnCame) navigator.vibrate?.(40);
    // While a call has the speaker, whatever was started would queue up and all sound afterwards.
    if (audio.state !== "running") return;
    if (heard.some(({ kind }) => kind === "called") && settings.voice) window.speechSynthesis?.speak(new SpeechSynthesisUtterance("Uno!"));
    if (settings.sound) melody.reduce((at, tune) => play(tune, at), audio.currentTime);
  }, 100);
});

// Sound, synthesized; a spoken UNO; and a buzz on my turn. Browsers allow none before a tap.
const { on, settings, myTurn } = uno;

// Each tune is a waveform, a note's length in seconds, and its pitches in hertz.
const tunes = {
  played: ["triangle", 0.05, 330, 196],
  drew: ["sine", 0.05, 262, 330],
  took: ["sawtooth", 0.09, 196, 165, 131],
  called: ["square", 0.1, 659, 988],
  flipped: ["sine", 0.05, 262, 370, 523, 740],
  won: ["triangle", 0.13, 523, 659, 784, 1047, 784, 1047],
  turn: ["sine", 0.11, 784, 1047],
};
tunes.turned_up = tunes.knocked_out = tunes.took;
let audio;
let wasMyTurn = !!myTurn();

// Opening the speaker is slow. Safari counts a short timer as part of the tap that set it.
const open = () => setTimeout(() => (audio ??= new AudioContext()).resume(), 100);
const unlock = (event) => event.isTrusted && navigator.userActivation?.hasBeenActive !== false && open();
for (const name of ["click", "keydown"]) on(name, unlock);
// Where the tap that led here still counts, the first move need not wait for it.
if (navigator.userActivation?.hasBeenActive) addEventListener("load", open);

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

on("uno:frame", ({ detail: { news } }) => {
  const kinds = news.map(({ kind }) => kind);
  if (myTurn() && !wasMyTurn) kinds.push("turn");
  wasMyTurn = !!myTurn();
  // The paint comes first.
  setTimeout(() => {
    if (!audio) return;
    if (kinds.includes("turn")) navigator.vibrate?.(40);
    // While a call has the speaker, whatever was started would queue up and all sound afterwards.
    if (audio.state !== "running") return;
    if (kinds.includes("called") && settings.voice) window.speechSynthesis?.speak(new SpeechSynthesisUtterance("Uno!"));
    if (settings.sound) kinds.filter((kind) => tunes[kind]).reduce((at, kind) => play(tunes[kind], at), audio.currentTime);
  }, 100);
});

// Audio output. This uses a script processor and not an audio worklet, because the game produces the samples and runs only on
// the main thread.

const BUFFER_FRAMES = 2048;
/** @type {AudioContext | undefined} */
let context;
let isOn = false;

/** Resumes or suspends the audio as needed. This also runs on each key press or click, because a browser allows audio only after one. */
export function updateAudioState() {
  if (!context) return;
  const change = isOn && !document.hidden ? context.resume() : context.suspend();
  change.catch(console.warn);
}

export const speaker = {
  /** @param {[number, number]} format */
  openSpeaker([sampleRate, channels]) {
    // Declare the audio as playback, because otherwise an iPhone's silent switch mutes the game.
    if (navigator.audioSession) navigator.audioSession.type = "playback";
    context = new AudioContext({ sampleRate });
    const source = context.createScriptProcessor(BUFFER_FRAMES, 0, channels);
    source.onaudioprocess = ({ outputBuffer }) => {
      const address = wasm_exports.carom_samples(BUFFER_FRAMES * channels);
      const samples = new Float32Array(wasm_memory.buffer, address, BUFFER_FRAMES * channels);
      for (let channel = 0; channel < channels; channel++) {
        const output = outputBuffer.getChannelData(channel);
        for (let frame = 0; frame < BUFFER_FRAMES; frame++) output[frame] = samples[frame * channels + channel];
      }
    };
    source.connect(context.destination);
  },

  /** @param {boolean} on */
  switchSpeaker(on) {
    isOn = on;
    updateAudioState();
  },
};

// Sound. The samples come from the game, which has only this thread, so a worklet could not ask for them.

const BUFFER_FRAMES = 2048;
/** @type {AudioContext | undefined} */
let context;
let isOn = false;

/** A browser lets sound start only after a press. */
export function followSwitch() {
  (isOn && !document.hidden ? context?.resume() : context?.suspend())?.catch(console.warn);
}

export const speaker = {
  /** @param {[number, number]} format */
  openSpeaker([sampleRate, channels]) {
    // Otherwise an iPhone's silent switch mutes the game.
    if (navigator.audioSession) navigator.audioSession.type = "playback";
    context = new AudioContext({ sampleRate });
    const source = context.createScriptProcessor(BUFFER_FRAMES, 0, channels);
    source.onaudioprocess = ({ outputBuffer }) => {
      const at = wasm_exports.carom_samples(BUFFER_FRAMES * channels);
      const samples = new Float32Array(wasm_memory.buffer, at, BUFFER_FRAMES * channels);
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
    followSwitch();
  },
};

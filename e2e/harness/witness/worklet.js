const BLOCK_SAMPLES = 512;
/** A block ends at a longer pause, so that what came before it keeps its time. */
const PAUSE_MS = 100;

class Witness extends AudioWorkletProcessor {
  #samples = [];
  #endedAt = 0;

  constructor() {
    super();
    this.port.postMessage("ready");
  }

  process(inputs) {
    const channels = inputs.flat();
    const now = Date.now();
    if (channels.length === 0 || now - this.#endedAt > PAUSE_MS) this.#send();
    this.#endedAt = now;
    for (let index = 0; index < (channels[0]?.length ?? 0); index += 1) {
      const sum = channels.reduce((total, channel) => total + channel[index], 0);
      this.#samples.push(Math.round(Math.max(-1, Math.min(1, sum)) * 32767));
    }
    if (this.#samples.length >= BLOCK_SAMPLES) this.#send();
    return true;
  }

  #send() {
    if (this.#samples.length === 0) return;
    const samples = Int16Array.from(this.#samples.splice(0));
    this.port.postMessage({ samples, endedAt: this.#endedAt });
  }
}

registerProcessor("witness", Witness);

// Runs before the app. Every audio graph gets a second worklet, fed with whatever the app's is fed.
if (globalThis.AudioWorklet) {
  const witnesses = new WeakMap();
  const blocks = [];

  const { getUserMedia } = MediaDevices.prototype;
  MediaDevices.prototype.getUserMedia = async function (constraints) {
    await witnessMicrophoneOpens();
    return getUserMedia.call(this, constraints);
  };

  // The witness is running before the app's own worklet is loaded, so it misses nothing.
  const { get: workletOf } = Object.getOwnPropertyDescriptor(
    BaseAudioContext.prototype,
    "audioWorklet",
  );
  Object.defineProperty(BaseAudioContext.prototype, "audioWorklet", {
    get() {
      const worklet = workletOf.call(this);
      const addModule = async (url) => {
        await worklet.addModule("/api/witness/worklet.js");
        witnesses.set(this, await listen(this));
        return worklet.addModule(url);
      };
      return { addModule };
    },
  });

  const { connect } = AudioNode.prototype;
  MediaStreamAudioSourceNode.prototype.connect = function (target, output, input) {
    connect.call(this, witnesses.get(this.context), 0, input);
    return connect.call(this, target, output, input);
  };

  globalThis.witnessFlush = () => witnessHeard(blocks.splice(0));
  addEventListener("pagehide", () => localStorage.setItem("witness-left-at", Date.now()));

  async function listen(context) {
    const graph = crypto.randomUUID();
    const options = { numberOfInputs: 2, channelCount: 1, channelCountMode: "explicit" };
    const node = new AudioWorkletNode(context, "witness", options);
    await new Promise((ready) => {
      node.port.onmessage = ready;
    });
    node.port.onmessage = ({ data: { samples, endedAt } }) => {
      if (blocks.length === 0) setTimeout(witnessFlush, 200);
      blocks.push({ graph, endedAt, pcm: new Uint8Array(samples.buffer).toBase64() });
    };
    node.connect(context.destination);
    return node;
  }
}

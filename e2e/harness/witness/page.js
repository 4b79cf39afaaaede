// Runs before the app. Every audio graph gets a second worklet, fed with whatever the app's is fed.
if (globalThis.AudioWorklet) {
  const witnesses = new WeakMap();
  const blocks = [];

  const { getUserMedia } = MediaDevices.prototype;
  MediaDevices.prototype.getUserMedia = async function (constraints) {
    await witnessMicrophoneOpens();
    return getUserMedia.call(this, constraints);
  };

  const { addModule } = Worklet.prototype;
  Worklet.prototype.addModule = async function (...args) {
    await addModule.call(this, "/api/witness/worklet.js");
    return addModule.apply(this, args);
  };

  const { connect } = AudioNode.prototype;
  MediaStreamAudioSourceNode.prototype.connect = function (target, output, input) {
    if (!witnesses.has(this.context)) witnesses.set(this.context, listen(this.context));
    connect.call(this, witnesses.get(this.context), 0, input);
    return connect.call(this, target, output, input);
  };

  globalThis.witnessFlush = () => witnessHeard(blocks.splice(0));
  addEventListener("pagehide", () => localStorage.setItem("witness-left-at", Date.now()));

  function listen(context) {
    const graph = crypto.randomUUID();
    const options = { numberOfInputs: 2, channelCount: 1, channelCountMode: "explicit" };
    const node = new AudioWorkletNode(context, "witness", options);
    node.port.onmessage = ({ data: { samples, endedAt } }) => {
      if (blocks.length === 0) setTimeout(witnessFlush, 200);
      blocks.push({ graph, endedAt, pcm: new Uint8Array(samples.buffer).toBase64() });
    };
    node.connect(context.destination);
    return node;
  }
}

// A browser keeps the screen on while a video plays. This one is a dot, made on the spot.

// WebKit, which is every browser on an iPhone or iPad, counts only a video with a sound track that is not muted.
const NEEDS_SOUND = navigator.vendor.startsWith("Apple");
let video, audio;

function makeVideo() {
  const canvas = Object.assign(document.createElement("canvas"), { width: 16, height: 16 });
  const paint = () => canvas.getContext("2d").fillRect(0, 0, 16, 16);
  paint();
  setInterval(paint, 1000); // each makes a frame
  const srcObject = canvas.captureStream();
  if (NEEDS_SOUND) srcObject.addTrack(makeSilence());
  const settings = { srcObject, muted: !NEEDS_SOUND, playsInline: true, className: "blank-video", ariaHidden: "true" };
  return document.body.appendChild(Object.assign(document.createElement("video"), settings));
}

function makeSilence() {
  if (navigator.audioSession) navigator.audioSession.type = "ambient"; // so that the room's music plays on
  audio = new AudioContext();
  const [silence, output] = [new ConstantSourceNode(audio, { offset: 0 }), audio.createMediaStreamDestination()];
  silence.connect(output);
  silence.start();
  return output.stream.getAudioTracks()[0];
}

// Fails if the browser wants a tap first.
export async function playBlankVideo() {
  video ??= makeVideo();
  audio?.resume();
  await video.play();
}

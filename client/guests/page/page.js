// The connection to the host, which mends itself, and what the page says meanwhile.

import { openTerminal } from "/terminal.js";
import { Touch } from "/touch.js";

const PING_MS = 1500;
const SILENCE_MS = 4000;
const OPENING_MS = 8000;
const RETRY_MS = 1000;
const MOST_CHARACTERS_A_MESSAGE = 4096;
const BUTTONS = { left: "Go back in", elsewhere: "Play here instead" };

const banner = document.getElementById("banner");
const notice = document.getElementById("notice");
const button = notice.querySelector("button");
const tab = tabId();
const { terminal, fit } = await openTerminal();
const touch = new Touch(terminal, type);
let socket = null;
let giveUp = null;
let retry = null;

// A reload keeps it and a new tab does not, which tells a guest from the next at this machine.
function tabId() {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  const fresh = Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
  try {
    return (sessionStorage.tab ??= fresh);
  } catch {
    return fresh;
  }
}

function connect({ again }) {
  hangUp();
  const query = new URLSearchParams({ width: terminal.cols, height: terminal.rows, tab });
  if (again) query.set("again", "");
  if (matchMedia("(pointer: coarse)").matches) query.set("touch", "");
  socket = new WebSocket(`ws://${location.host}/ws?${query}`);
  socket.binaryType = "arraybuffer";
  let opened = false;
  giveUp = setTimeout(() => lost({ again }), OPENING_MS);
  socket.onopen = () => {
    opened = true;
    sendSize();
  };
  socket.onmessage = ({ data }) => {
    clearTimeout(giveUp);
    giveUp = null;
    banner.hidden = true;
    if (typeof data === "string") obey(...JSON.parse(data));
    else terminal.write(new Uint8Array(data));
  };
  socket.onclose = () => {
    lost({ again: again || opened });
    if (!opened) explainRefusal();
  };
}

function hangUp() {
  clearTimeout(giveUp);
  clearTimeout(retry);
  giveUp = retry = null;
  if (socket) {
    socket.onopen = socket.onmessage = socket.onclose = null;
    socket.close();
    socket = null;
  }
}

function lost(how) {
  hangUp();
  banner.hidden = false;
  // Spread out, so that a whole class does not return in the same instant.
  retry = setTimeout(() => connect(how), RETRY_MS * (0.5 + Math.random()));
}

// A script is not told why a WebSocket was refused, but the page itself is refused alike.
async function explainRefusal() {
  const response = await fetch("/").catch(() => null);
  if (response?.status === 503 && !banner.hidden) end("full", await response.text());
}

function obey(kind, ...values) {
  if (kind === "page") show(...values);
  else if (kind === "end" && values[0] !== "stopping") end(...values);
}

function show({ colours, fields, typing_row: typingRow }) {
  for (const [role, colour] of Object.entries(colours)) {
    document.documentElement.style.setProperty(`--${role}`, colour);
  }
  if (terminal.options.theme.background !== colours.page) {
    terminal.options.theme = { background: colours.page, foreground: colours.ink };
    document.querySelector("meta[name=theme-color]").content = colours.page;
  }
  if (!notice.hidden) {
    notice.hidden = true;
    terminal.focus();
  }
  touch.update(fields, typingRow);
}

function end(reason, words) {
  hangUp();
  touch.update([], null);
  terminal.reset();
  banner.hidden = true;
  notice.querySelector("p").textContent = words;
  button.textContent = BUTTONS[reason] ?? "Try again";
  notice.hidden = button.hidden = false;
  button.focus();
}

function send(...message) {
  if (socket?.readyState === WebSocket.OPEN) socket.send(JSON.stringify(message));
}

function sendSize() {
  send("resize", { width: terminal.cols, height: terminal.rows });
}

function type(keys) {
  const characters = [...keys];
  for (let at = 0; at < characters.length; at += MOST_CHARACTERS_A_MESSAGE) {
    send("stdin", characters.slice(at, at + MOST_CHARACTERS_A_MESSAGE).join(""));
  }
}

// Copying, pasting, reloading and zooming are the browser's.
function isForTheClient(event) {
  const withControl = (event.ctrlKey || event.metaKey) && !event.altKey;
  const shortcut = ["KeyC", "KeyV", "KeyR"].includes(event.code) || /^[cvr=+0-]$/i.test(event.key);
  return !(withControl && shortcut) && !["F5", "F11", "F12"].includes(event.key);
}

let fittedWidth = 0;
function refit() {
  // Some phones shrink the window for their keyboard. The client keeps its size meanwhile.
  const lower = innerWidth === fittedWidth && innerHeight < touch.screen().box.height;
  if (!(touch.keyboardIsUp && lower)) {
    fittedWidth = innerWidth;
    fit();
  }
}

terminal.attachCustomKeyEventHandler(isForTheClient);
terminal.onData(type);
terminal.onResize(sendSize);
addEventListener("resize", refit);
addEventListener("pageshow", (event) => event.persisted && socket && connect({ again: true }));
button.onclick = () => {
  notice.querySelector("p").textContent = "Joining…";
  button.hidden = true;
  connect({ again: false });
};
setInterval(() => {
  if (socket?.readyState === WebSocket.OPEN) {
    send("ping", "");
    giveUp ??= setTimeout(() => lost({ again: true }), SILENCE_MS);
  }
}, PING_MS);
refit();
connect({ again: false });

// The terminal, and the size of its letters. Nothing else depends on the inside of textual.js.

const LEAST_PIXELS = 14;
const MOST_PIXELS = 22;
// Only for a window too small for any layout at LEAST_PIXELS.
const LAST_RESORT_PIXELS = 8;
const CLOSE_ROWS = 0.9;
// The least columns and rows of the client's layouts.
const WIDE = [80, 24];
const NARROW = [40, 30];
const SHORT = [72, 15];
// Roboto Mono's cell, in font sizes, a little under what is measured.
const CELL = [0.57, 1.25];

// textual.js holds xterm.js but exports nothing, and opens a page of its own on load.
const openOnLoad = window.onload;
window.onload = null;

export async function openTerminal() {
  await document.fonts.load('16px "Roboto Mono"').catch(() => {});
  let view;
  // The first field that it sets gives its view away, in time to switch off what is not wanted.
  Object.defineProperty(Object.prototype, "websocket_url", {
    configurable: true,
    set() {
      view = this;
      view.connect = view.fit = view.sendSize = view.onFocus = view.onBlur = () => {};
      const unused = { get: () => ({ activate() {}, dispose() {} }), set() {} };
      Object.defineProperties(view, { webglAddon: unused, weblinksAddon: unused });
      Object.defineProperty(view, "socket", { get: () => ({ send() {} }), set() {} });
    },
  });
  document.getElementById("terminal").dataset.fontSize = LEAST_PIXELS;
  // Emulated phones misreport device pixels, and the drawing comes out several times too large.
  // Without this report xterm.js works them out, as it does in Safari.
  const { observe } = ResizeObserver.prototype;
  ResizeObserver.prototype.observe = () => {};
  try {
    openOnLoad();
  } finally {
    delete Object.prototype.websocket_url;
    ResizeObserver.prototype.observe = observe;
  }
  return { terminal: view.terminal, fit: () => fit(view.terminal, view.fitAddon) };
}

function fit(terminal, fitter) {
  for (const { pixels, spacing, layout: [columns, rows] } of choices()) {
    const [width, height] = [columns * CELL[0] * pixels, rows * CELL[1] * pixels * spacing];
    if (width > innerWidth || height > innerHeight) continue;
    terminal.options.fontSize = pixels;
    // The public option refuses less than 1.
    terminal._core.optionsService.rawOptions.lineHeight = spacing;
    terminal._core._renderService.handleResize(terminal.cols, terminal.rows);
    const room = fitter.proposeDimensions();
    if (room.cols >= columns && room.rows >= rows) break;
  }
  fitter.fit();
}

// The best first: the roomiest layout, then the largest letters, then rows closer together.
function* choices() {
  for (const layout of [WIDE, NARROW, SHORT]) {
    // On its side a phone is short of rows, so it gets as many as it can.
    const most = layout === SHORT ? LEAST_PIXELS : MOST_PIXELS;
    for (let pixels = most; pixels >= LEAST_PIXELS; pixels--) {
      yield { pixels, spacing: 1, layout };
    }
    if (layout !== WIDE) yield { pixels: LEAST_PIXELS, spacing: CLOSE_ROWS, layout };
  }
  for (let pixels = LEAST_PIXELS - 1; pixels >= LAST_RESORT_PIXELS; pixels--) {
    for (const layout of [NARROW, SHORT]) yield { pixels, spacing: CLOSE_ROWS, layout };
  }
}

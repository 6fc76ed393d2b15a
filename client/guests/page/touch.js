// Taps, swipes and the phone's keyboard.

const TAP_SLACK_PIXELS = 10;
// What the client scrolls for one notch of a wheel.
const NOTCH = { x: 4, y: 2 };
const WHEEL = { x: [67, 66], y: [65, 64] };
const IME_KEY = 229;
const EARLY = { capture: true, passive: false };

export class Touch {
  constructor(terminal, type) {
    this.terminal = terminal;
    this.type = type;
    this.holder = document.getElementById("terminal");
    this.fields = [];
    this.typingRow = null;
    this.textarea = terminal.textarea;
    this.textarea.inputMode = "none";
    this.textarea.enterKeyHint = "go";
    this.textarea.autocomplete = "off";
    this.followFingers();
    this.followKeyboard();
    visualViewport.addEventListener("resize", () => this.keepFieldInView());
    visualViewport.addEventListener("scroll", () => this.keepFieldInView());
  }

  // `fields` are the text fields, as [x, y, width, height]. `typingRow` is the focused one's.
  update(fields, typingRow) {
    const typing = typingRow !== null;
    // From one field to the next the keyboard is left alone: an iPhone would not raise it again.
    if (typing !== (this.textarea.inputMode === "text")) this.showKeyboard(typing);
    else if (typingRow !== this.typingRow) this.textarea.value = this.typed = "";
    this.fields = fields;
    this.typingRow = typingRow;
    this.keepFieldInView();
  }

  // A phone reads the mode only as the field takes the focus. That also ends a half-typed word.
  showKeyboard(wanted) {
    this.textarea.blur();
    this.textarea.value = this.typed = "";
    this.textarea.inputMode = wanted ? "text" : "none";
    this.textarea.focus({ preventScroll: true });
  }

  get keyboardIsUp() {
    return this.textarea.inputMode === "text" && navigator.maxTouchPoints > 0;
  }

  keepFieldInView() {
    let covered = 0;
    if (this.typingRow !== null && visualViewport.scale === 1) {
      const screen = this.screen();
      // Two rows more, for what the client says under a field.
      const bottom = screen.element.offsetTop + (this.typingRow + 3) * screen.y;
      const needed = Math.min(bottom, this.holder.clientHeight);
      covered = Math.max(0, needed - visualViewport.offsetTop - visualViewport.height);
    }
    this.holder.style.transform = covered ? `translateY(${-covered}px)` : "";
  }

  screen() {
    const element = this.holder.querySelector(".xterm-screen");
    const box = element.getBoundingClientRect();
    return { element, box, x: box.width / this.terminal.cols, y: box.height / this.terminal.rows };
  }

  cellAt(point) {
    const screen = this.screen();
    const within = (value, count) => Math.min(Math.max(Math.floor(value), 0), count - 1);
    return {
      column: within((point.x - screen.box.left) / screen.x, this.terminal.cols),
      row: within((point.y - screen.box.top) / screen.y, this.terminal.rows),
    };
  }

  report(button, { column, row }, ending = "M") {
    this.type(`\x1b[<${button};${column + 1};${row + 1}${ending}`);
  }

  followFingers() {
    let finger = null;
    const pointOf = (event) => ({
      x: event.changedTouches[0].clientX,
      y: event.changedTouches[0].clientY,
    });
    const on = (name, handle) => this.holder.addEventListener(name, (event) => {
      event.stopPropagation();
      handle(event, pointOf(event));
    }, EARLY);

    on("touchstart", (event, point) => {
      const alone = event.touches.length === 1;
      finger = alone ? { from: point, cell: this.cellAt(point), axis: null } : null;
    });
    on("touchmove", (event, point) => finger && this.swipe(finger, point));
    on("touchcancel", () => (finger = null));
    on("touchend", (event) => {
      if (!finger) return;
      // Or the browser would follow with a click of its own.
      if (event.cancelable) event.preventDefault();
      if (!finger.axis) this.tap(finger.cell);
      finger = null;
    });
  }

  tap(cell) {
    const field = this.fields.find(([x, y, width, height]) => {
      const slack = y === this.typingRow ? 1 : 0;
      const inRows = cell.row >= y - slack && cell.row < y + height + slack;
      return inRows && cell.column >= x && cell.column < x + width;
    });
    // An iPhone raises its keyboard only during the tap itself.
    if (field) this.showKeyboard(true);
    else if (document.activeElement !== this.textarea) this.showKeyboard(false);
    this.report(0, cell);
    this.report(0, cell, "m");
  }

  swipe(finger, point) {
    const moved = { x: point.x - finger.from.x, y: point.y - finger.from.y };
    if (!finger.axis) {
      if (Math.hypot(moved.x, moved.y) <= TAP_SLACK_PIXELS) return;
      finger.axis = Math.abs(moved.x) > Math.abs(moved.y) ? "x" : "y";
    }
    const { axis } = finger;
    const step = NOTCH[axis] * this.screen()[axis];
    const notches = Math.round(moved[axis] / step);
    finger.from[axis] += notches * step;
    for (let left = Math.abs(notches); left > 0; left--) {
      this.report(WHEEL[axis][notches > 0 ? 1 : 0], finger.cell);
    }
  }

  // Android's keyboards compose a word at a time, which xterm.js holds back until it ends: a name
  // would be lost on tapping Sign in. So each change to the text goes at once.
  followKeyboard() {
    this.typed = "";
    const on = (name, handle) => this.holder.addEventListener(name, (event) => {
      if (this.keyboardIsUp) handle(event);
    }, EARLY);
    for (const name of ["compositionstart", "compositionupdate", "compositionend"]) {
      on(name, (event) => event.stopPropagation());
    }
    on("keydown", (event) => event.keyCode === IME_KEY && event.stopPropagation());
    // xterm.js sends these itself.
    on("keypress", (event) => event.preventDefault());
    on("paste", (event) => event.preventDefault());
    on("beforeinput", () => (this.typed = this.textarea.value));
    on("input", (event) => {
      event.stopPropagation();
      const [before, now] = [[...this.typed], [...this.textarea.value]];
      let same = 0;
      while (same < before.length && before[same] === now[same]) same++;
      this.type("\x7f".repeat(before.length - same) + now.slice(same).join("").replace("\n", "\r"));
      this.typed = this.textarea.value;
    });
  }
}

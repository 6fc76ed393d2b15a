"use strict";

// textual.js opens the terminal on load, and measures its font only then.
const openTerminal = window.onload;

window.onload = async (event) => {
  // The largest letters, within reason, that leave 80 columns and 24 rows.
  const fitting = Math.min(window.innerWidth / 83 / 0.6, window.innerHeight / 25 / 1.35);
  const size = Math.max(8, Math.min(22, Math.floor(fitting)));
  document.getElementById("terminal").dataset.fontSize = size;
  await document.fonts.load(`${size}px "Roboto Mono"`).catch(() => {});
  openTerminal(event);

  // The keyboard goes to the terminal once the client is there, and to the link once it has gone.
  new MutationObserver(() => {
    if (document.body.classList.contains("-closed")) {
      document.querySelector("#closed a").focus();
    } else if (document.body.classList.contains("-first-byte") && !document.body.dataset.greeted) {
      document.body.dataset.greeted = "yes";
      document.querySelector(".xterm-helper-textarea").focus();
    }
  }).observe(document.body, { attributeFilter: ["class"] });
};

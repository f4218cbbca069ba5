// Whatever goes wrong gets a message. This is a script of its own, in the JavaScript of any browser,
// as the rest may be too new to be read at all.
(function () {
  /** @param {unknown} reason */
  function fail(reason) {
    var message = /** @type {HTMLElement} */ (document.getElementById("message"));
    // The first failure is the cause of any others.
    if (message.className) return;
    var opening = message.hidden
      ? "Sorry, the game has crashed. Reload the page to play again."
      : "Sorry, the game can't start in this browser. Please try a recent Chrome, Edge, Firefox or Safari.";
    message.className = "failed";
    message.textContent = opening + "\n\n" + String(reason);
    message.hidden = false;
  }
  addEventListener("error", function (event) { fail(event.error || event.message); });
  addEventListener("unhandledrejection", function (event) { fail(event.reason); });
  if (!("noModule" in document.createElement("script"))) fail("It has no JavaScript modules.");
})();

// A button with `data-copied` copies its `data-copy`, or else the page's address, and says so for a moment.

addEventListener("click", (event) => {
  const button = event.target instanceof Element ? event.target.closest("[data-copied]") : null;
  if (!(button instanceof HTMLElement)) return;
  const text = button.dataset.copy ?? location.href;
  // Plain http has no clipboard, so there the text is offered to be copied by hand.
  Promise.resolve()
    .then(() => navigator.clipboard.writeText(text))
    .then(() => {
      button.dataset.done = "";
      setTimeout(() => delete button.dataset.done, 1500);
    })
    .catch(() => prompt(button.textContent ?? "", text));
});

export {};

// Conveniences only: every page works without this file.

document.addEventListener("keydown", (event) => {
  const target = event.target;
  const search = document.querySelector("#query");
  if (event.key === "/" && search && !target.matches("input, textarea, select")) {
    event.preventDefault();
    search.focus();
    search.select();
  }
  // The search box is a textarea, so that a pasted log keeps its lines.
  const sends = target === search ? !event.shiftKey : event.ctrlKey || event.metaKey;
  if (event.key === "Enter" && sends && !event.isComposing && target.matches("textarea")) {
    event.preventDefault();
    target.form.requestSubmit();
  }
});

for (const button of document.querySelectorAll("button[data-copy]")) {
  button.hidden = !navigator.clipboard;
  button.addEventListener("click", async () => {
    await navigator.clipboard.writeText(document.getElementById(button.dataset.copy).textContent);
    button.textContent = "Copied";
  });
}

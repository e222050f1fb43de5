// What the page does without the server.
window.synlse = {
  firstLanguage() {
    const asked = new URLSearchParams(location.search).get("lang");
    const fromBrowser = /^(es|ca|gl|eu)\b/.test(navigator.language) ? "es" : "en";
    const code = ["es", "en"].includes(asked) ? asked : fromBrowser;
    document.documentElement.dataset.language = document.documentElement.lang = code;
    return code;
  },

  setLanguage(code) {
    document.documentElement.dataset.language = document.documentElement.lang = code;
    const url = new URL(location);
    url.searchParams.set("lang", code);
    history.replaceState(history.state, "", url);
  },

  download(file) {
    if (file) Object.assign(document.createElement("a"), { href: file.url, download: file.orig_name }).click();
  },
};

// Pointing at a sign lights up its words, and the other way round.
document.addEventListener("pointerover", ({ target }) => {
  document.querySelectorAll(".lit").forEach((element) => element.classList.remove("lit"));
  const pointed = target.closest?.("[data-signs]");
  for (const index of pointed?.dataset.signs.split(" ") ?? []) {
    const linked = pointed.closest(".sentence").querySelectorAll(`[data-signs~="${index}"]`);
    linked.forEach((element) => element.classList.add("lit"));
  }
});

// A fault leads to its row.
document.addEventListener("click", ({ target }) => {
  const { table, row } = target.closest("button[data-row]")?.dataset ?? {};
  if (!row) return;
  document.getElementById(`table-${table}-button`).click();
  const editor = document.querySelector(`.editor[data-table="${table}"]`);
  setTimeout(() => editor.dispatchEvent(new CustomEvent("goto", { detail: Number(row) })));
});

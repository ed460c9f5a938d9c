// Says so if the page cannot open. It comes first in the file, and needs nothing that comes after.

/** @param {string} words */
function giveUp(words) {
  const { dataset } = document.documentElement;
  if (dataset.state) return;
  dataset.state = "broken";
  const notice = Object.assign(document.createElement("p"), { role: "alert", textContent: `${words} Get it again, or write it again with sim-cli.` });
  document.body.replaceChildren(notice);
}

addEventListener("DOMContentLoaded", () => document.getElementById("end") ?? giveUp("This replay is cut short: the end of the file is missing."), { capture: true });
for (const failure of ["error", "unhandledrejection"]) {
  addEventListener(failure, () => document.getElementById("end") && giveUp("This replay cannot be opened: the file is damaged, or this browser is older than mid-2024."));
}

// Filters the findings and highlights an incident. The page reads in full without this.
"use strict";
document.documentElement.classList.add("has-script");

const findings = [...document.querySelectorAll(".finding")];
const search = document.getElementById("search");
const severity = document.getElementById("severity");
const maps = [...document.querySelectorAll(".map")];
let chosen = null;

function filterFindings() {
  const words = search.value.toLowerCase().split(/\s+/).filter(Boolean);
  for (const finding of findings) {
    const text = finding.textContent.toLowerCase();
    finding.hidden = !(
      (severity.value === "all" || finding.dataset.severity === severity.value) &&
      (chosen === null || finding.dataset.incident === chosen) &&
      words.every((word) => text.includes(word.replace(/^0x/, "")))
    );
  }
  const shown = findings.filter((finding) => !finding.hidden).length;
  const scope = chosen === null ? "" : ", of the chosen incident";
  document.getElementById("count").textContent = `${shown} of ${findings.length}${scope}`;
}

function choose(incident) {
  chosen = incident === chosen ? null : incident;
  for (const button of document.querySelectorAll(".choose")) {
    button.setAttribute("aria-pressed", button.parentElement.dataset.incident === chosen);
  }
  for (const part of document.querySelectorAll(".map .part")) {
    part.classList.toggle("chosen", (part.dataset.incidents || "").split(" ").includes(chosen));
  }
  const chosenMap = maps.find((map) => map.querySelector(".chosen") !== null);
  for (const map of maps) {
    map.classList.toggle("choosing", map === chosenMap);
  }
  filterFindings();
  if (chosen !== null) {
    (chosenMap || search).scrollIntoView({ block: "nearest" });
  }
}

if (findings.length > 0) {
  for (const button of document.querySelectorAll(".choose")) {
    button.addEventListener("click", () => choose(button.parentElement.dataset.incident));
  }
  search.addEventListener("input", filterFindings);
  severity.addEventListener("change", filterFindings);
  document.addEventListener("keydown", (event) => event.key === "Escape" && choose(null));
  filterFindings();
}

window.addEventListener("beforeprint", () => {
  for (const incident of document.querySelectorAll(".incident")) {
    incident.open = true;
  }
});

// Filters the findings and shows an incident's map. The page reads in full without this.
"use strict";
document.documentElement.classList.add("has-script");

const all = (selector) => [...document.querySelectorAll(selector)];
const findings = all(".finding").map((node) => ({ node, text: searchableText(node) }));
const search = document.getElementById("search");
const severity = document.getElementById("severity");
let chosen;

// With blanks between the parts, so that no word is found across two of them.
function searchableText(node) {
  return [...node.children].map((part) => part.textContent).join(" ").toLowerCase();
}

// Tools also print a GUID as 0c42:a103:0012:3456, byte by byte, or without its leading zeros.
function matches(text, word) {
  const digits = word.replace(/^0x/, "");
  const isGrouped = /^[0-9a-f]{2,4}([:.-][0-9a-f]{2,4})+([:.-][0-9a-f]?)?$/.test(digits);
  const isGuid = isGrouped && (digits.includes(":") || digits.length >= 19);
  return text.includes(digits) || (isGuid && text.includes(digits.replace(/[:.-]/g, "")));
}

function filterFindings() {
  const words = search.value.toLowerCase().split(/\s+/).filter(Boolean);
  let shown = 0;
  let elsewhere = 0;
  for (const { node, text } of findings) {
    const fits =
      (severity.value === "all" || node.dataset.severity === severity.value) &&
      words.every((word) => matches(text, word));
    node.hidden = !fits || (chosen !== undefined && node.dataset.incident !== chosen);
    shown += !node.hidden;
    elsewhere += fits && node.hidden;
  }
  const leftOut = Number(document.querySelector(".findings").dataset.leftOut);
  document.getElementById("count").textContent =
    `${shown} of ${findings.length}` +
    (chosen === undefined ? "" : ", of the chosen incident") +
    (elsewhere > 0 ? `; ${elsewhere} more in other incidents` : "") +
    (leftOut > 0 && words.length > 0 ? `; ${leftOut} left out and not searched` : "");
}

// A map may be larger than the screen. What matters most is a switch that is faulty itself, and
// else the one nearest to the hosts.
function mostTelling(scene) {
  const last = (selector) => [...scene.querySelectorAll(selector)].pop();
  return (
    scene.querySelector(".chosen.lost .switch") ||
    scene.querySelector(".chosen:not(.healthy) .switch") ||
    last(".chosen:not(.healthy) .hosts") ||
    last(".chosen .switch")
  );
}

function centreSideways(node) {
  const picture = node.closest(".picture");
  const [inner, outer] = [node, picture].map((each) => each.getBoundingClientRect());
  picture.scrollLeft += inner.left + inner.width / 2 - (outer.left + outer.width / 2);
}

function scrollToSwitches(scene) {
  scene.scrollIntoView();
  const box = mostTelling(scene);
  if (box) {
    centreSideways(box);
    const { top, bottom } = box.getBoundingClientRect();
    if (bottom > window.innerHeight * 0.85) {
      window.scrollBy(0, top - window.innerHeight / 2);
    }
  }
  for (const panel of scene.querySelectorAll(".panel")) {
    const port = panel.querySelector("[data-mark]");
    if (port) {
      centreSideways(port);
    }
  }
}

// Without an incident, the page shows all of them again.
function choose(incident) {
  chosen = incident;
  document.documentElement.classList.toggle("choosing", chosen !== undefined);
  for (const button of all(".choose")) {
    button.setAttribute("aria-pressed", button.dataset.incident === chosen);
  }
  for (const scene of all(".scene")) {
    scene.hidden = scene.dataset.incident !== chosen;
  }
  filterFindings();
}

function showOnMap(incident) {
  choose(incident);
  const scene = document.querySelector(".scene:not([hidden])");
  scene.focus({ preventScroll: true });
  scrollToSwitches(scene);
}

// The control that was used may vanish with the choice, so the page stays at its section.
function showAll(control) {
  const wasOnMap = control.closest(".scene") !== null;
  choose(undefined);
  if (wasOnMap) {
    document.querySelector(".scene").scrollIntoView();
  }
}

function openIncident(hash) {
  const incident = document.getElementById(hash.slice(1));
  if (incident && incident.matches(".incident")) {
    incident.open = true;
  }
}

if (findings.length > 0) {
  for (const button of all(".choose")) {
    button.addEventListener("click", () => showOnMap(button.dataset.incident));
  }
  for (const button of all(".unchoose")) {
    button.addEventListener("click", () => showAll(button));
  }
  for (const link of all("a[href^='#incident-']")) {
    link.addEventListener("click", () => openIncident(link.hash));
  }
  search.addEventListener("input", filterFindings);
  severity.addEventListener("change", filterFindings);
  document.addEventListener("keydown", (event) => event.key === "Escape" && showAll(event.target));
  filterFindings();
  openIncident(location.hash);
}

// For browsers whose style sheets cannot open what is folded.
let openedForPrint = [];
window.addEventListener("beforeprint", () => {
  openedForPrint = all("details:not([open])");
  openedForPrint.forEach((details) => (details.open = true));
});
window.addEventListener("afterprint", () => {
  openedForPrint.forEach((details) => (details.open = false));
});

// Filters the findings and shows an incident's map. The page reads in full without this.
"use strict";
document.documentElement.classList.add("has-script");

const all = (selector) => [...document.querySelectorAll(selector)];
const search = document.getElementById("search");
const severity = document.getElementById("severity");
const MOST_HOSTS = 200000;
const findings = all(".finding").map((node) => ({ node, text: searchableText(node) }));
let chosen;

// The names of a Slurm hostlist, such as gpu[001-004,007],login1.
function expand(list) {
  return (list.match(/(?:[^,[]|\[[^\]]*\]?)+/g) || []).flatMap((item) => {
    const [, head, ranges, tail] = /^([^[]*)\[([\d,-]+)\](.*)$/.exec(item) || [];
    if (!ranges) {
      return [item];
    }
    const names = [];
    for (const [first, last = first] of ranges.split(",").map((range) => range.split("-"))) {
      for (let number = Number(first); number <= Number(last) && names.length < MOST_HOSTS; number++) {
        names.push(...expand(head + String(number).padStart(first.length, "0") + tail));
      }
    }
    return names;
  });
}

// With blanks between the parts, so that no word is found across two of them.
function searchableText(node) {
  const textOf = (part) =>
    part.matches(".hostlist") ? expand(part.textContent).join(" ") : part.textContent;
  return [...node.children].map(textOf).join(" ").toLowerCase();
}

// Tools also print a GUID as H-0c42a10300123456, as 0c42:a103:0012:3456, byte by byte, without
// its leading zeros, or as the end of a GID.
function digitsOfGuid(word) {
  const digits = word.replace(/^(0x|[hsr]-(?=[0-9a-f]{8}))/, "");
  if (/^fe[8c]0:[0-9a-f:]*(:[0-9a-f]{1,4}){4}$/.test(digits)) {
    return digits.split(":").slice(-4).map((group) => group.padStart(4, "0")).join("");
  }
  const isGrouped = /^[0-9a-f]{2,4}([:.-][0-9a-f]{2,4})+([:.-][0-9a-f]?)?$/.test(digits);
  return isGrouped && (digits.includes(":") || digits.length >= 19) ? digits.replace(/[:.-]/g, "") : digits;
}

// A hostlist, and a host's name with its domain, mean whole names.
function matcher(word) {
  const digits = digitsOfGuid(word);
  const hosts = /[[,]|^[a-z][\w-]*\.[a-z]/.test(word) ? expand(word) : [];
  const names = new Set(hosts.map((host) => host.split(".")[0]));
  return (text) =>
    text.includes(word) ||
    text.includes(digits) ||
    (names.size > 0 && text.split(/[^\w-]+/).some((name) => names.has(name)));
}

function filterFindings() {
  const matchers = search.value.toLowerCase().split(/\s+/).filter(Boolean).map(matcher);
  let shown = 0;
  let elsewhere = 0;
  for (const { node, text } of findings) {
    const fits =
      (severity.value === "all" || node.dataset.severity === severity.value) &&
      matchers.every((matches) => matches(text));
    node.hidden = !fits || (chosen !== undefined && node.dataset.incident !== chosen);
    shown += !node.hidden;
    elsewhere += fits && node.hidden;
  }
  const leftOut = Number(document.querySelector(".findings").dataset.leftOut);
  document.getElementById("count").textContent =
    `${shown} of ${findings.length}` +
    (chosen === undefined ? "" : ", of the chosen incident") +
    (elsewhere > 0 ? `; ${elsewhere} more in other incidents` : "") +
    (leftOut > 0 && matchers.length > 0 ? `; ${leftOut} left out and not searched` : "");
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

function centreFaults(scene) {
  const box = mostTelling(scene) || scene.querySelector(".picture .symbol");
  const ports = [...scene.querySelectorAll(".panel")].map((panel) => panel.querySelector("[data-mark]"));
  [box, ...ports].filter(Boolean).forEach(centreSideways);
}

function scrollToSwitches(scene) {
  scene.scrollIntoView();
  centreFaults(scene);
  const box = mostTelling(scene);
  if (box && box.getBoundingClientRect().bottom > window.innerHeight * 0.85) {
    window.scrollBy(0, box.getBoundingClientRect().top - window.innerHeight / 2);
  }
}

// Without an incident, the page shows all of them again.
function choose(incident) {
  chosen = document.getElementById(`incident-${incident}`) ? incident : undefined;
  document.documentElement.classList.toggle("choosing", chosen !== undefined);
  for (const scene of all(".scene")) {
    scene.hidden = scene.dataset.incident !== chosen;
  }
  for (const task of all(".task")) {
    task.hidden = chosen !== undefined && task.dataset.incident !== chosen;
  }
  for (const link of all("nav a")) {
    link.setAttribute("href", link.hash.split("-")[0] + (chosen === undefined ? "" : `-${chosen}`));
  }
  filterFindings();
}

// The address holds a section and the chosen incident, as in #map-2.
function followAddress() {
  const [section, incident] = location.hash.slice(1).split("-");
  if (section === "proof") {
    search.value = "";
    severity.value = "all";
  }
  choose(incident);
  const target = document.getElementById(location.hash.slice(1)) || document.getElementById(section);
  const scene = document.querySelector(".scene[data-incident]:not([hidden])");
  const fold = target && target.closest("details");
  if (fold) {
    fold.open = true;
  }
  if (section === "map" && scene) {
    scene.focus({ preventScroll: true });
    scrollToSwitches(scene);
  } else if (target) {
    (fold || target).scrollIntoView();
  }
}

if (findings.length > 0) {
  search.addEventListener("input", filterFindings);
  severity.addEventListener("change", filterFindings);
  window.addEventListener("hashchange", followAddress);
  // A link to where the page is already changes no address.
  document.addEventListener("click", ({ target }) => target.hash === location.hash && followAddress());
  document.addEventListener("keydown", ({ key }) => {
    if (key === "Escape" && chosen !== undefined) {
      location.hash = location.hash.startsWith("#map") ? "map" : "findings";
    }
  });
  followAddress();
  all(".scene:not([data-incident])").forEach(centreFaults);
}

// For browsers whose style sheets cannot open what is folded.
let openedForPrint = [];
window.addEventListener("beforeprint", () => {
  openedForPrint = all("details:not([open], [data-churn])");
  openedForPrint.forEach((details) => (details.open = true));
});
window.addEventListener("afterprint", () => {
  openedForPrint.forEach((details) => (details.open = false));
});

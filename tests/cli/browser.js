// What browser.test asks of a page. Each function measures what the browser has laid out.
/* exported texts, names, strips, isOnScreen, spiltLabels, cablesBehindBoxes, unnamedSwitches,
   smallestText, clipped */
"use strict";

function shown(selector, within = document) {
  return [...within.querySelectorAll(selector)].filter((node) => node.checkVisibility());
}

function texts(selector, within = document) {
  return shown(selector, within).map((node) => node.textContent);
}

// Of the map's switches; a name may take several lines.
function names(part = ".part") {
  const boxes = shown(`.map ${part} .switch:not(.fold)`);
  return boxes.map((box) => texts("text", box.parentNode).join(""));
}

function strips(part) {
  return shown(`.map ${part} .hosts`).map((box) => texts("text", box.parentNode).join(": "));
}

function isOnScreen(node) {
  const { left, top, width, height } = node.getBoundingClientRect();
  const front = document.elementFromPoint(left + width / 2, top + height / 2);
  return front !== null && node.parentNode.contains(front);
}

function holds(box, x, y) {
  return x > box.x && x < box.x + box.width && y > box.y && y < box.y + box.height;
}

function spiltLabels() {
  return shown(".map .switch, .map .hosts").flatMap((box) =>
    shown("text", box.parentNode)
      .filter((text) => {
        const { x, y, width, height } = text.getBBox();
        return ![x, x + width].every((edge) => holds(box.getBBox(), edge, y + height / 2));
      })
      .map((text) => text.textContent)
  );
}

function cablesBehindBoxes() {
  const boxes = shown(".map .switch, .map .hosts").map((box) => box.getBBox());
  const isBehind = (cable) => {
    for (let along = 2; along < cable.getTotalLength() - 2; along += 4) {
      const { x, y } = cable.getPointAtLength(along);
      if (boxes.some((box) => holds(box, x, y))) {
        return true;
      }
    }
    return false;
  };
  return shown(".map .cable").filter(isBehind).map((cable) => cable.getAttribute("d"));
}

// Chooses each incident in turn. Lists the switches of its table that its map does not name, and
// any incident none of whose switches came into view.
function unnamedSwitches(pattern) {
  return shown(".incident > summary").flatMap((line) => {
    const table = line.parentNode.querySelector("tbody");
    const wanted = (table && table.textContent.match(pattern)) || [];
    line.querySelector(".choose").click();
    window.dispatchEvent(new Event("hashchange")); // it would come only after this function
    const named = names(".chosen");
    const isInView = !table || shown(".map .chosen .switch").some(isOnScreen);
    return wanted.filter((name) => !named.includes(name)).concat(isInView ? [] : line.textContent);
  });
}

// In pixels on the screen.
function smallestText() {
  const size = (text) => parseFloat(getComputedStyle(text).fontSize) * text.getScreenCTM().a;
  return Math.min(...shown("svg text").map(size));
}

function clipped(selector) {
  const isClipped = (node) =>
    node.scrollWidth > node.clientWidth + 1 ||
    node.getBoundingClientRect().right > document.documentElement.clientWidth + 1;
  return shown(selector).filter(isClipped).length;
}

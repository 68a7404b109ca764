// What the theme leaves undone: on a phone, in print, and in the search's results.

const SCROLLERS = [
  ".symvec-table > div",
  ".pst-scrollable-table-container",
  ".symvec-drawing",
  ".symvec-tree",
  "div.math",
].join();

// Say so above whatever is wider than the page, and fade its edge while more lies beyond.
function showScrolling(box) {
  const hint = document.createElement("div");
  hint.className = "scroll-hint";
  hint.textContent = "Scroll sideways for more →";
  box.before(hint);
  const update = () => {
    const hidden = box.scrollWidth - box.clientWidth;
    hint.hidden = hidden < 8;
    box.classList.toggle("more-beyond", hidden - box.scrollLeft >= 8);
    // A first column that took most of the box would leave no room to read the others.
    const names = box.querySelector("tbody tr > :first-child");
    box.classList.toggle("names-stay", hidden >= 8 && names?.offsetWidth < 0.6 * box.clientWidth);
  };
  box.addEventListener("scroll", update, { passive: true });
  const observer = new ResizeObserver(update);
  [box, ...box.children].forEach((part) => observer.observe(part));
}

function closeDrawerAfterChoice(event) {
  event.target.closest("a[href]")?.closest("dialog")?.close();
}

function printInLightTheme() {
  const page = document.documentElement.dataset;
  const theme = page.theme;
  page.theme = "light";
  addEventListener("afterprint", () => (page.theme = theme), { once: true });
}

// A snippet comes from the prose, without TeX. That of a glossary's term is its definition.
function snippetText(html, anchor) {
  const page = new DOMParser().parseFromString(html, "text/html");
  page.querySelectorAll(".headerlink, script, style, summary").forEach((node) => node.remove());
  page.querySelectorAll(".math").forEach((node) => node.replaceWith("…"));
  page.querySelectorAll(".cell_input").forEach((node) => node.remove());
  let found = anchor && page.getElementById(anchor.slice(1));
  while (found?.matches?.(".glossary dt")) found = found.nextElementSibling;
  return (found || page.querySelector("article")).textContent.replace(/\s+/g, " ");
}

// A glossary's term is named. A heading that holds the query comes next, before mere mentions.
function scoreResult(result) {
  const [, title, anchor, , score] = result;
  if (anchor in GLOSSARY_TERMS) {
    result[1] = `Glossary > ${GLOSSARY_TERMS[anchor]}`;
    return score;
  }
  const query = new URLSearchParams(location.search).get("q").toLowerCase().trim();
  const isHeading = !result[3] && title.split(" > ").pop().toLowerCase().includes(query);
  return isHeading ? score + 30 : score;
}

addEventListener("beforeprint", printInLightTheme);
addEventListener("click", closeDrawerAfterChoice);
// On the document, not the window, so as to come before the search starts.
document.addEventListener("DOMContentLoaded", () => {
  document.querySelectorAll(SCROLLERS).forEach(showScrolling);
  if (typeof GLOSSARY_TERMS !== "undefined") {
    Search.htmlToText = snippetText;
    Scorer.score = scoreResult;
  }
});

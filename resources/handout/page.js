"use strict";
const GLIMPSE_MS = 350;
const SWIPE_PIXELS = 50;
const find = (selector) => document.querySelector(selector);
const pages = [...document.querySelectorAll("section")];
const [main, contents, progress] = ["main", "select", "progress"].map(find);
const guesses = new Map(); // by the index of a question's page: the option that was chosen, or null for none
let at = 0;
let stopPlaying = () => {};

const optionsOf = (index) => [...pages[index].querySelectorAll(".options button")];
const stepOf = (page) => page.dataset.step ?? "end";
const firstPages = pages.filter((page, index) => !index || stepOf(page) !== stepOf(pages[index - 1]));
const isRight = (index, guess) => guess !== null && optionsOf(index + 1)[guess].matches(".right");

function turnTo(index) {
  if (!(index in pages)) return;
  const [left, page] = [pages[at], pages[index]];
  stopPlaying();
  if (index === at + 1) play(page);
  if (page.matches(".answers")) settle(index - 1, null);
  left.classList.remove("shown");
  page.classList.add("shown");
  if (stepOf(page) !== stepOf(left)) main.scrollTop = 0;
  at = index;
  contents.selectedIndex = firstPages.findIndex((first) => stepOf(first) === stepOf(page));
  progress.value = at;
  find("#back").disabled = at === 0;
  find("#next").disabled = at === pages.length - 1;
  find("#next").textContent = page.matches(".asks") ? "Reveal ›" : "Next ›";
  history.replaceState(null, "", `#${at + 1}`);
}

// A question counts once, and not after its answer was seen.
function settle(index, guess) {
  if (guesses.has(index)) return;
  guesses.set(index, guess);
  showScore();
}

function answer(guess) {
  if (!pages[at].matches(".asks") || !(guess in optionsOf(at))) return;
  settle(at, guess);
  markGuess(at, guess);
  turnTo(at + 1);
}

function markGuess(index, guess) {
  const right = isRight(index, guess);
  const verdict = pages[index + 1].querySelector(".verdict");
  verdict.textContent = guess === null ? "" : right ? "Right. " : "No. ";
  verdict.className = `verdict ${right ? "resonance" : "reset"}`;
  optionsOf(index + 1).forEach((option, k) => option.classList.toggle("wrong", k === guess && !right));
}

function showScore() {
  const answered = [...guesses].filter(([, guess]) => guess !== null);
  const right = answered.filter(([index, guess]) => isRight(index, guess)).length;
  const questions = document.querySelectorAll(".asks").length;
  find("#score").textContent = answered.length ? `${right} of ${answered.length} right` : "";
  find("#result").textContent = questions
    ? `You answered ${answered.length} of its ${questions} question${questions > 1 ? "s" : ""}, and got ${right} right.`
    : "";
}

// A stretch that plays by itself passes through some earlier frames.
function play(page) {
  const pictures = [...page.querySelectorAll("[data-glimpses]")];
  if (!pictures.length || matchMedia("(prefers-reduced-motion: reduce)").matches) return;
  const last = pictures.map((picture) => picture.className);
  const glimpses = pictures.map((picture) => picture.dataset.glimpses.split(" "));
  let shown = 0;
  const timer = setInterval(showNext, GLIMPSE_MS);
  stopPlaying = () => {
    clearInterval(timer);
    pictures.forEach((picture, k) => (picture.className = last[k]));
  };
  showNext();

  function showNext() {
    if (shown === glimpses[0].length) return stopPlaying();
    pictures.forEach((picture, k) => (picture.className = `picture ${glimpses[k][shown]}`));
    shown += 1;
  }
}

function startAgain() {
  for (const index of guesses.keys()) markGuess(index, null);
  guesses.clear();
  showScore();
  turnTo(0);
}

function onKey(event) {
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  const isOnControl = event.target.closest("button, select");
  if (isOnControl && [" ", "Enter"].includes(event.key)) return;
  const forward = { ArrowRight: 1, PageDown: 1, " ": event.shiftKey ? -1 : 1, ArrowLeft: -1, PageUp: -1 }[event.key];
  const index = forward ? at + forward : { Home: 0, End: pages.length - 1 }[event.key];
  const guess = ["a", "b", "c", "d"].indexOf(event.key.toLowerCase());
  if (index !== undefined) turnTo(index);
  else if (guess >= 0) answer(guess);
  else return;
  event.preventDefault();
}

// A tap on a picture's left third goes back. While the page is enlarged, a finger only moves it.
const isEnlarged = () => (window.visualViewport?.scale ?? 1) > 1.05;

function onTap(event) {
  const option = event.target.closest(".options button");
  if (option) answer(optionsOf(at).indexOf(option));
  else if (event.target.closest("button, footer") || isEnlarged() || String(getSelection())) return;
  else if (event.clientX < innerWidth / 3) turnTo(at - 1);
  else if (!pages[at].matches(".asks")) turnTo(at + 1);
}

let touch = null;

function onTouchStart(event) {
  const scrollsSideways = event.target.closest("table, pre");
  touch = event.touches.length === 1 && !scrollsSideways ? event.touches[0] : null;
}

function onTouchEnd(event) {
  if (!touch || isEnlarged()) return;
  const across = event.changedTouches[0].clientX - touch.clientX;
  const down = event.changedTouches[0].clientY - touch.clientY;
  touch = null;
  if (Math.abs(across) > Math.max(SWIPE_PIXELS, 1.5 * Math.abs(down))) turnTo(at - Math.sign(across));
}

const followAddress = () => turnTo(Number(location.hash.slice(1)) - 1);

document.body.classList.add("turning");
progress.max = pages.length - 1;
addEventListener("keydown", onKey);
addEventListener("hashchange", followAddress);
main.addEventListener("click", onTap);
main.addEventListener("touchstart", onTouchStart, { passive: true });
main.addEventListener("touchend", onTouchEnd);
find("#back").addEventListener("click", () => turnTo(at - 1));
find("#next").addEventListener("click", () => turnTo(at + 1));
find("#again").addEventListener("click", startAgain);
contents.addEventListener("change", () => turnTo(pages.indexOf(firstPages[contents.selectedIndex])));
showScore();
followAddress();
turnTo(at);

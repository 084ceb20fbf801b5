// The game in a page of play.pl. It has no solver and no rule: all that it knows is in `puzzle`.
// A place is a cell or a spot in the margin, and places are numbered in reading order. A park has the height 0.

/** @typedef {{place: number, height: number, isPlaced: boolean}} Effect */
/** @typedef {{sentence: string, used: number[], named: number[], effects: Effect[]}} Step */
/** @typedef {Record<number, number | number[]>} Grid The height or the pencil marks at each place that has any. */

const element = (/** @type {string} */ id) => /** @type {HTMLElement} */ (document.getElementById(id));
const bytes = Uint8Array.from(atob(element("board").dataset.puzzle ?? ""), (letter) => letter.charCodeAt(0));
/** @type {{id: string, side: number, heights: number[], parks: number, houses: number[][], givens: Grid, solution: Grid, steps: Step[]}} */
const puzzle = JSON.parse(new TextDecoder().decode(bytes));
const [width, cells] = [puzzle.side + 2, Object.keys(puzzle.solution).map(Number)];
const places = /** @type {HTMLElement[]} */ ([...element("places").children]);

/** @type {{grid: Grid, past: Grid[], future: Grid[]}} */
let game = { grid: puzzle.givens, past: [], future: [] };
/** @type {Step | undefined} The step that the hint shows. */
let hinted;
let selected = cells.find((cell) => !(cell in puzzle.givens)) ?? cells[0];
let [isPencil, typed] = [false, { digit: 0, time: 0 }];

const symbol = (/** @type {number} */ height) => (height === 0 ? "\u2663" : String(height));
const cellName = (/** @type {number} */ cell) => `r${Math.floor(cell / width)}c${cell % width}`;
const made = (/** @type {string} */ tag, /** @type {object} */ properties) => Object.assign(document.createElement(tag), properties);
const isFilled = (/** @type {number} */ cell) => typeof game.grid[cell] === "number";

/** Whether the other cells of a house of `cell` already hold `height` as often as they may. @type {(cell: number, height: number) => boolean} */
const isTaken = (cell, height) => puzzle.houses.some((house) => house.includes(cell)
  && house.filter((other) => other !== cell && game.grid[other] === height).length >= (height === 0 ? puzzle.parks : 1));

/** The heights that the player's entries leave for an open `cell`. @type {(cell: number) => number[]} */
const candidates = (cell) => [game.grid[cell] ?? puzzle.heights].flat().filter((height) => !isTaken(cell, height));

/** Shows the game and saves it. `shading` has the places that each CSS class marks. */
function show(message = "", /** @type {Record<string, number[]>} */ shading = {}, /** @type {Step=} */ step = undefined) {
  hinted = step;
  places.forEach((place, index) => (place.className = Object.keys(shading).filter((name) => shading[name].includes(index)).join(" ")));
  for (const cell of cells) {
    const [place, entry] = [places[cell], game.grid[cell] ?? []];
    const marks = Array.isArray(entry) && puzzle.heights.map((height) => made("small", { textContent: entry.includes(height) ? symbol(height) : "" }));
    place.replaceChildren(...(marks || (cell in puzzle.givens ? [] : [symbol(Number(entry))])));
    place.classList.toggle("repeat", !marks && isTaken(cell, Number(entry)));
    place.ariaLabel = `${cellName(cell)} ${marks ? "open" : "holds"} ${entry}`;
    place.tabIndex = cell === selected ? 0 : -1;
  }
  const isSolved = cells.every((cell) => game.grid[cell] === puzzle.solution[cell]);
  const isFull = cells.every(isFilled);
  element("status").textContent = isSolved ? "Solved. Well done!" : message || (isFull ? "The grid is full, but something is wrong." : "");
  element("hint").textContent = step ? "Do it" : "Hint";
  element("pencil").ariaPressed = String(isPencil);
  try {
    localStorage.setItem(puzzle.id, JSON.stringify({ ...game, past: game.past.slice(-100) }));
  } catch { /* A browser may forbid storage. The game then lasts until the page is closed. */ }
}

/** Makes a move that can be undone. An empty list of marks clears its cell. @type {(changes: Grid, base?: Grid) => void} */
function play(changes, base = game.grid) {
  const grid = Object.fromEntries(Object.entries({ ...base, ...changes, ...puzzle.givens }).filter(([, entry]) => String(entry) !== ""));
  game = { grid, past: [...game.past, game.grid], future: [] };
  show();
}

/** Enters or removes `height` in the selected cell. @type {(height: number, isMark: boolean) => void} */
function enter(height, isMark) {
  const marks = isFilled(selected) ? [] : [game.grid[selected] ?? []].flat();
  const toggled = marks.includes(height) ? marks.filter((mark) => mark !== height) : [...marks, height];
  play({ [selected]: isMark ? toggled : game.grid[selected] === height ? [] : height });
}

/** Undoes or redoes a move. @type {(from: Grid[], to: Grid[]) => void} */
function travel(from, to) {
  if (from.length > 0) to.push(game.grid);
  game.grid = from.pop() ?? game.grid;
  show();
}

/** Points at a cell whose entry excludes its height, and returns whether there is one. @type {() => boolean} */
function check() {
  const wrong = cells.filter((cell) => cell in game.grid && ![game.grid[cell]].flat().includes(Number(puzzle.solution[cell])));
  const cell = wrong.find(isFilled) ?? wrong[0];
  const fault = isFilled(cell) ? "is wrong" : "lacks its height among its pencil marks";
  show(cell ? `${cellName(cell)} ${fault}.` : "No mistake so far.", { wrong: [cell] });
  return wrong.length > 0;
}

/** Shows the first step that the player has not made, or makes the step that is shown. @type {() => void} */
function hint() {
  if (hinted) {
    /** @type {Grid} */
    const changes = {};
    for (const { place, height, isPlaced } of hinted.effects.filter(({ place }) => !isFilled(place))) {
      changes[place] = isPlaced ? height : [changes[place] ?? candidates(place)].flat().filter((mark) => mark !== height);
    }
    return play(changes);
  }
  const isDue = (/** @type {Effect} */ { place, height, isPlaced }) => !isFilled(place) && (isPlaced || candidates(place).includes(height));
  const step = check() ? undefined : puzzle.steps.find(({ effects }) => effects.some(isDue));
  if (step) show(step.sentence, { used: step.used, named: step.named, changed: step.effects.map(({ place }) => place) }, step);
}

/** @type {(cell: number) => void} */
function select(cell) {
  [selected, typed.digit] = [cells.includes(cell) ? cell : selected, 0];
  cells.forEach((each) => (places[each].tabIndex = each === selected ? 0 : -1));
  places[selected].focus();
}

/** What each button does, by its id. @type {Record<string, () => unknown>} */
const actions = {
  pencil: () => { isPencil = !isPencil; show(); }, erase: () => play({ [selected]: [] }), restart: () => play({}, {}), check, hint,
  undo: () => travel(game.past, game.future), redo: () => travel(game.future, game.past),
};
/** What each key does. @type {Record<string, () => unknown>} */
const keys = {
  p: actions.pencil, backspace: actions.erase, delete: actions.erase, z: actions.undo, y: actions.redo, c: check, h: hint,
  arrowleft: () => select(selected - 1), arrowright: () => select(selected + 1),
  arrowup: () => select(selected - width), arrowdown: () => select(selected + width),
};

document.addEventListener("keydown", (event) => {
  const [key, digit] = [event.key.toLowerCase(), Number(event.code.match(/^Digit(\d)$/)?.[1] ?? event.key.match(/^\d$/)?.[0])];
  if (event.altKey || ((event.ctrlKey || event.metaKey) && !["z", "y"].includes(key)) || !(key in keys || digit >= 0)) return;
  event.preventDefault();
  if (key in keys) return keys[key === "z" && event.shiftKey ? "y" : key]();
  // A second digit that follows within a second makes a height such as 12, and takes back the first.
  const isSecond = event.timeStamp - typed.time < 1000 && puzzle.heights.includes(10 * typed.digit + digit) && typed.digit > 0;
  const height = isSecond ? 10 * typed.digit + digit : digit;
  if (isSecond) actions.undo();
  if (puzzle.heights.includes(height)) enter(height, isPencil !== event.shiftKey);
  typed = { digit: isSecond ? 0 : digit, time: event.timeStamp };
});
cells.forEach((cell) => (places[cell].onclick = () => select(cell)));
element("heights").append(...puzzle.heights.map((height) => made("button", { textContent: symbol(height), onclick: () => enter(height, isPencil) })));
Object.entries(actions).forEach(([id, action]) => (element(id).onclick = action));
try {
  game = JSON.parse(localStorage.getItem(puzzle.id) ?? "null") ?? game;
} catch { /* Without storage, the game starts anew. */ }
show();

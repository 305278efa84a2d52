// Says who wins a pair, and how. The pointer previews pairs until one is chosen: by a click or a
// touch, by the arrow keys, or in the picker.
document.querySelectorAll(".coin-map").forEach((figure) => {
  const side = Number(figure.dataset.side);
  const takes = JSON.parse(figure.dataset.takes);
  const square = figure.querySelector(".square > svg");
  const cursor = figure.querySelector(".cursor");
  const readout = figure.querySelector(".readout");
  const digit = (x, y) => figure.dataset.map[(x - 1) * side + (y - 1)];

  // The map starts at (1, 1), but a take may use up a coin: those pairs are worked out here.
  const edges = new Map();
  function moverLoses(x, y) {
    if (x > 0 && y > 0) return digit(x, y) === "0";
    const key = `${x},${y}`;
    if (!edges.has(key)) edges.set(key, winningTakes(x, y).length === 0);
    return edges.get(key);
  }

  function winningTakes(x, y) {
    return takes.filter(([dx, dy]) => dx <= x && dy <= y && moverLoses(x - dx, y - dy));
  }

  function describe(x, y) {
    if (moverLoses(x, y)) return `(${x},${y}): Bob wins.`;
    const ways = winningTakes(x, y).map((take) => `(${take.join(",")})`).join(" or ");
    const grundy = digit(x, y) === "+" ? "36 or more" : parseInt(digit(x, y), 36);
    const value = takes.length > 1 ? ` The Grundy value is ${grundy}.` : "";
    return `(${x},${y}): Alice wins by taking ${ways}.${value}`;
  }

  const fields = [...figure.querySelectorAll(".picker input")];
  const within = (coins) => Math.min(side, Math.max(1, Math.ceil(coins) || 1));
  const chosen = () => fields.map((field) => within(field.valueAsNumber));
  let pinned = false;

  function show([x, y]) {
    Object.entries({ x: x - 1, y: side - y, width: 1 })
      .forEach(([name, value]) => cursor.setAttribute(name, value));
    readout.textContent = describe(x, y);
  }

  function choose(pair) {
    pinned = true;
    fields.forEach((field, axis) => { field.value = within(pair[axis]); });
    show(chosen());
  }

  function step(change) {
    choose(chosen().map((coins, axis) => coins + change[axis]));
  }

  function pairAt(event) {
    const box = square.getBoundingClientRect();
    return [(event.clientX - box.left) / box.width, (box.bottom - event.clientY) / box.height]
      .map((share) => within(share * side));
  }

  const STEPS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowDown: [0, -1], ArrowUp: [0, 1] };
  square.addEventListener("pointermove", (event) => pinned || show(pairAt(event)));
  square.addEventListener("click", (event) => choose(pairAt(event)));
  square.addEventListener("keydown", (event) => {
    if (!STEPS[event.key]) return;
    event.preventDefault();
    step(STEPS[event.key]);
  });
  figure.querySelectorAll(".picker button").forEach((button, place) => {
    button.addEventListener("click", () => step(Object.values(STEPS)[place]));
  });
  fields.forEach((field) => {
    field.max = side;
    field.addEventListener("input", () => {
      pinned = true;
      if (fields.every((each) => each.validity.valid)) show(chosen());
      else readout.textContent = `Give x and y as whole numbers from 1 to ${side}.`;
    });
  });
  square.tabIndex = 0;
  figure.querySelector(".picker").hidden = false;
  show(chosen());
});

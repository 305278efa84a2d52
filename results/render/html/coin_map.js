// Says who wins the pair under the pointer, and how.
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

  function point(event) {
    const box = square.getBoundingClientRect();
    const coins = (share) => Math.min(side, Math.max(1, Math.ceil(share * side)));
    const x = coins((event.clientX - box.left) / box.width);
    const y = coins((box.bottom - event.clientY) / box.height);
    Object.entries({ x: x - 1, y: side - y, width: 1 })
      .forEach(([name, value]) => cursor.setAttribute(name, value));
    readout.textContent = describe(x, y);
  }

  square.addEventListener("pointermove", point);
  square.addEventListener("pointerdown", point);
  readout.textContent = "Point at a pair to see how it is won.";
});

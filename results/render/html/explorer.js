// The board that can be clicked. Every value is read from the analysis's map, which
// core/records.h describes: nothing here knows the rules.
document.querySelectorAll(".explorer").forEach((explorer) => {
  const VALUES = {
    A: { style: "a", label: "A wins", clause: "A wins" },
    B: { style: "b", label: "B wins", clause: "B wins" },
    D: { style: "draw", label: "Draw", clause: "it is a draw" },
  };
  const PLAYERS = [{ name: "A", mark: "X" }, { name: "B", mark: "O" }];
  const buttons = explorer.querySelectorAll(".board button");
  const columns = explorer.querySelector(".board tr").cells.length - 1;
  const undo = explorer.querySelector(".undo");
  const reset = explorer.querySelector(".reset");
  let moves = [];

  function appraise(cells) {
    const index = cells.reduce((sum, cell, ply) => sum + (ply % 2 + 1) * 3 ** cell, 0);
    const letter = explorer.dataset.map[index];
    return { value: VALUES[letter.toUpperCase()], over: letter !== letter.toUpperCase() };
  }

  function drawCell(button, cell, now) {
    const ply = moves.indexOf(cell);
    let [style, text, note] = ["", "", "empty"];
    if (ply >= 0) {
      const player = PLAYERS[ply % 2];
      [style, text, note] = [`mark ${VALUES[player.name].style}`, player.mark, player.mark];
    } else if (!now.over) {
      const { value } = appraise([...moves, cell]);
      const best = value === now.value;
      style = `value ${value.style}${best ? " best" : ""}`;
      text = value.label;
      note = best ? `${text}, a best move` : text;
    }
    button.parentNode.className = style;
    button.textContent = text;
    button.setAttribute("aria-disabled", ply >= 0 || now.over);
    button.setAttribute(
      "aria-label", `Row ${Math.floor(cell / columns)}, column ${cell % columns}: ${note}`);
  }

  function show(cells) {
    moves = cells;
    const now = appraise(moves);
    const mover = PLAYERS[moves.length % 2];
    buttons.forEach((button, cell) => drawCell(button, cell, now));
    explorer.querySelector(".readout").textContent = now.over
      ? `The game is over: ${now.value.clause}.`
      : `${mover.name} (${mover.mark}) to move. With perfect play ${now.value.clause}.`;
    undo.disabled = reset.disabled = moves.length === 0;
  }

  buttons.forEach((button, cell) => button.addEventListener("click", () => {
    if (!moves.includes(cell) && !appraise(moves).over) show([...moves, cell]);
  }));
  undo.addEventListener("click", () => show(moves.slice(0, -1)));
  reset.addEventListener("click", () => show([]));
  show([]);
  explorer.hidden = false;
});

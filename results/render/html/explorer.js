// The board that can be clicked. Every value is read from the analysis's map, which
// core/records.h describes, and each line is given as a mask: nothing here knows the rules.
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
  const lines = JSON.parse(explorer.dataset.lines);
  let moves = [];

  function appraise(cells) {
    const index = cells.reduce((sum, cell, ply) => sum + (ply % 2 + 1) * 3 ** cell, 0);
    const letter = explorer.dataset.map[index];
    return { value: VALUES[letter.toUpperCase()], over: letter !== letter.toUpperCase() };
  }

  function isInLine(cell) {
    const side = moves.indexOf(cell) % 2;
    const marks = moves.reduce((mask, move, ply) => ply % 2 === side ? mask | 1 << move : mask, 0);
    return lines.some((line) => line >> cell & 1 && (line & marks) === line);
  }

  function choiceMatters(now) {
    return [...buttons.keys()].some(
      (cell) => !moves.includes(cell) && appraise([...moves, cell]).value !== now.value);
  }

  function drawCell(button, cell, now) {
    const ply = moves.indexOf(cell);
    let [style, text, note] = ["", "", "empty"];
    if (ply >= 0) {
      const player = PLAYERS[ply % 2];
      [style, text, note] = [`mark ${VALUES[player.name].style}`, player.mark, player.mark];
      if (isInLine(cell)) [style, note] = [`${style} line`, `${note}, in the line`];
    } else if (!now.over) {
      const { value } = appraise([...moves, cell]);
      const best = value === now.value && choiceMatters(now);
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
    // A button that was really disabled would drop the keyboard's focus.
    [undo, reset].forEach((button) => button.setAttribute("aria-disabled", moves.length === 0));
  }

  buttons.forEach((button, cell) => button.addEventListener("click", () => {
    if (!moves.includes(cell) && !appraise(moves).over) show([...moves, cell]);
  }));
  buttons.forEach((button, cell) => button.addEventListener("keydown", (event) => {
    const step = {
      ArrowLeft: cell % columns ? -1 : 0, ArrowRight: (cell + 1) % columns ? 1 : 0,
      ArrowUp: -columns, ArrowDown: columns,
    }[event.key];
    if (step === undefined) return;
    event.preventDefault();
    (buttons[cell + step] || button).focus();
  }));
  undo.addEventListener("click", () => show(moves.slice(0, -1)));
  reset.addEventListener("click", () => show([]));
  show([]);
  explorer.hidden = false;
});

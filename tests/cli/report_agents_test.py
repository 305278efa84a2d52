"""A bot's figures, from the database to each format."""
import csv
import io
import json

import stored
import support
from stored import HOSTILE, Page


def side(name, exploitability, keeps_value, odds=(None, None, None)):
    plies = [{"ply": ply, "positions": 8, "keeps_value": keeps_value}
             for ply in range("XO".index(name), 4, 2) if keeps_value is not None]
    return {"side": name, "exploitability": exploitability, "keeps_value": keeps_value,
            "against_random": dict(zip(("win", "draw", "loss"), odds)), "plies": plies}


AGENTS = {
    "python3 agents/checkpoint/10": [side("X", 0.924867724867725, 0.5, (0.5, 0.125, 0.375)),
                                     side("O", 1.5, 0.25)],
    "python3 agents/checkpoint/9": None,
    "python3 agents/checkpoint/" + HOSTILE: [side("O", 0.0001, 0.9999, (1.0, 0.0, 0.0001))],
}


class AgentsTest(stored.Case):
    def store(self, agents):
        for name, sides in agents.items():
            self.copy_rows("verification", "strategy = 'prime'", strategy=name, submission=name,
                           problem="unbeatable", sides=sides and json.dumps(sides))
        self.query("DELETE FROM verification WHERE submission IS NULL")

    def test_programs_get_the_figures_as_they_are(self):
        self.store(AGENTS)
        rows = self.json("report")["verifications"]
        self.assertEqual([row["sides"] for row in rows], list(AGENTS.values()))
        rows = csv.DictReader(io.StringIO(self.report("csv", "--table", "verifications")))
        self.assertEqual([json.loads(row["sides"] or "null") for row in rows],
                         list(AGENTS.values()))
        self.assertEqual(
            self.query("SELECT side, exploitability, keeps_value, win, draw, loss FROM sides"),
            [("X", 0.924867724867725, 0.5, 0.5, 0.125, 0.375), ("O", 1.5, 0.25, None, None, None),
             ("O", 0.0001, 0.9999, 1, 0, 0.0001)])

    def test_the_table_keeps_the_order_and_rounds_nothing_to_perfect(self):
        self.store(AGENTS)
        self.query("UPDATE run SET problems = 'unbeatable'")
        page = Page(self.report("html"))
        self.assertEqual(page.headings[:2], ["Agents", "Submissions"])
        self.assertEqual(page.rows[1:5], [
            ["#1 10", "X", "0.925", "50.0%", "50.0%", "12.5%", "37.5%"],
            ["", "O", "1.500", "25.0%", "-", "-", "-"],
            ["#2 9", "-", "-", "-", "-", "-", "-"],
            ["#3 " + HOSTILE, "O", "<0.001", ">99.9%", "100.0%", "0.0%", "<0.1%"]])
        for name in "text", "markdown":
            self.assertRegex(self.report(name), r"10[ |]+X[ |]+0.925[ |]+50.0%")

    def test_the_charts_have_a_point_for_each_figure(self):
        self.store(AGENTS)
        page = Page(self.report("html"))
        heights = [float(attributes["cy"]) for tag, attributes in page.tags if tag == "circle"
                   and attributes.get("r") == "3.5"]
        exploitability = [0.9249 / 2, 1.5 / 2, 0]
        by_agent, by_ply = [0.5, 0.25, 1], [0.5, 0.25, 0.5, 0.25, 1, 1]
        self.assertEqual(heights[:12], [round(130 * (1 - height), 1)
                                        for height in exploitability + by_agent + by_ply])

    def test_one_agent_has_no_chart_and_a_run_without_any_no_section(self):
        self.assertNotIn("Agents", Page(self.report("html")).headings)
        self.store({"bot.py": [side("X", 0.0, 1.0)]})
        page = Page(self.report("html"))
        self.assertEqual(page.headings[:2], ["bot.py", "Agents"])
        self.assertNotIn("by agent", page.text)

    def test_impossible_figures_are_damage(self):
        late = dict(side("X", 0, 1), plies=[{"ply": 64, "positions": 1}])
        for sides in "{", "[1]", json.dumps([late]), json.dumps([dict(late, side="Z", plies=[])]):
            self.query("UPDATE verification SET sides = ?", sides)
            self.assertIn("impossible sides", self.refused("report"))


if __name__ == "__main__":
    support.main()

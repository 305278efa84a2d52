"""Help, mistakes on the command line, the manual page and completion."""
import re
import subprocess

import promises
import support


class Usage(support.Case):
    def commands(self):
        names = re.findall(r"^  ([a-z]+) ", self.everyply().stdout, re.M)
        self.assertEqual(len(names), 11)
        return names

    def test_every_command_has_help_with_an_example(self):
        for command in self.commands():
            text = self.everyply(command, "--help").stdout
            self.assertRegex(text, rf"Examples:\n  everyply {command}")
            self.assertLessEqual(max(map(len, text.splitlines())), 80)

    def test_version(self):
        self.assertRegex(self.everyply("--version").stdout,
                         r"^everyply \d+\.\d+\.\d+\nSQLite 3\.\S+\nGoogle Benchmark 1\.\S+\n$")

    def test_a_mistake_gets_one_line_with_the_choices(self):
        for arguments, *words in [
            ("verfy", "'verfy'", "verify", "compare"),
            ("verify --gmae 3x3", "'--gmae'", "--game"),
            ("verify --qui", "'--qui'", "--quick"),
            ("verify --game chess", "'chess'", "tictactoe", "coins"),
            ("verify --game Connect-Four", "--game connect4"),
            ("verify --game 9x9", "9x9", "64"),
            ("verify --strategy bitmask,prim", "'prim'", "prime", "formula"),
            ("verify --game coins --strategy magic", "'magic'", "simulate or formula"),
            ("list --format csv", "'csv'", "text or json"),
            ("verify --jobs 0", "--jobs", "'0'"),
            ("verify --max 1e3", "--max", "'1e3'"),
            ("verify --timeout nan", "--timeout", "'nan'"),
            ("verify --memory lots", "--memory", "'lots'"),
            ("verify --db", "--db needs a value"),
            ("verify --label --quick", "--label needs a value"),
            ("verify --label \udcff", "UTF-8"),
            ("verify --quick=1", "--quick takes no value"),
            ("verify --label 12", "number"),
            ("verify --label latest", "latest"),
            ("verify --sample 5 --method walk", "--sample", "walk"),
            ("verify nowhere.py", "nowhere.py", "No such file"),
            ("run extra", "'extra'"),
        ]:
            with self.subTest(arguments):
                message = self.refused(*arguments.split())
                self.assertEqual(message.count("\n"), 1)
                for expected in words:
                    self.assertIn(expected, message)
        self.assertEqual(list(self.folder.iterdir()), [])

    def test_a_file_named_like_connect_four_is_told_of_gravity(self):
        for name, is_like in ("Connect_4.py", True), ("connectX.py", True), ("connect.py", False):
            said = self.everyply("verify", "--no-store", self.write(name, "pass\n"),
                                 status=2).stderr
            self.assertEqual("is named like Connect Four" in said, is_like, name)

    def options(self, command):
        return promises.parse_options(self.everyply(command, "--help").stdout)

    def test_the_manual_page_has_every_command_option_and_choice(self):
        manual = (support.ROOT / "docs" / "everyply.1").read_text()
        entries = dict(re.findall(r"^\.It Fl (-\S+)(.*?)(?=^\.(?:It|El))", manual, re.M | re.S))
        offered = set()
        for command in self.commands():
            self.assertRegex(manual, rf"(?m)^\.It Cm {command}\b")
            for option, choices in self.options(command).items():
                offered.add(option[1:])
                named = re.findall(r"\bCm (.*)", entries.get(option[1:], ""))
                self.assertLessEqual(set(choices), set(" ".join(named).split()), option)
        self.assertEqual(set(entries), offered)

    def test_every_language_is_named(self):
        spellings = {"cpp": "c++"}
        languages = {spellings.get(path.parent.name, path.parent.name)
                     for path in support.ROOT.glob("harness/languages/*/language.c")}
        self.assertIn("python", languages)
        for text in [self.everyply("verify", "--help").stdout,
                     self.everyply("bench", "--help").stdout,
                     (support.ROOT / "docs" / "everyply.1").read_text()]:
            self.assertLessEqual(languages, set(re.findall(r"[a-z+]+", text.lower())))

    def complete(self, *words):
        script = ('source "$1"; shift; COMP_WORDS=("$@"); COMP_CWORD=$(($# - 1)); '
                  '_everyply "$1" "${@: -1}" "${@: -2:1}"; echo "${COMPREPLY[@]}"')
        completion = support.ROOT / "scripts" / "install" / "completion.bash"
        command = ["bash", "-c", script, "bash", completion, support.PROGRAM, *words]
        return subprocess.check_output(command, text=True).split()

    def test_completion(self):
        self.assertEqual(self.complete("r"), ["run", "report"])
        self.assertEqual(self.complete("verify", "--me"), ["--method", "--memory"])
        self.assertEqual(self.complete("verify", "--method", ""), ["walk", "merge", "sample"])
        self.assertEqual(self.complete("play", "--as", ""), ["X", "O", "both"])
        self.assertEqual(self.complete("bench", "--strategy", "si"), ["simd", "simulate"])
        self.assertEqual(self.complete("judge", "--turn", ""), ["X", "O"])
        self.assertEqual(self.complete("verify", "--db", ""), [])  # Bash then offers files.

    def test_completion_has_every_option_and_choice(self):
        for command in self.commands():
            options = self.options(command)
            self.assertEqual(self.complete(command, "--"), [*options, "--help"])
            for option, choices in options.items():
                if choices:
                    self.assertEqual(self.complete(command, option, ""), choices, option)


if __name__ == "__main__":
    support.main()

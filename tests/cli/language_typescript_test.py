"""Solutions in TypeScript."""
import shutil

import support
import toolchains
from language import Language
from toolchains import needs


@needs("js")
@needs("ts")
class TypeScript(Language, toolchains.Case):
    extension, package, timer = "ts", "nodejs", "Node's process.hrtime"
    fault = 81792, "012345768", "A"
    template = ("type Name = string; enum E { A } function winningPlayer(x: number, y: number) {\n"
                "if (x == 3 && y == 7) {\n%s\n}\n"
                'return Math.min(x, y >> 2) & 1 ? "Alice" : "Bob"; }')
    throw, message, place = 'throw new RangeError("no coins");', "RangeError: no coins", "%s:3"
    other_form = "const winningPlayer = (x: number, y: number): boolean => x > y;"
    leave, hang = "process.exit(0);", "for (;;) {}"

    def test_import_beside_the_file(self):
        self.write("three.ts", "export const three: number = 3;")
        for path in "./three", "./three.js":
            text = f'import {{ three }} from "{path}";\n' + self.template % "x = three;"
            self.assert_passes(self.source(text), 81)

    @support.slow
    def test_overload_is_no_rival(self):
        overload = "function winningPlayer(x: number, y: number): string;\nfunction "
        row = self.source((self.template % "").replace("function ", overload))
        self.assertEqual((row["status"], row["reason"] or ""), ("pass", ""))

    @support.slow
    def test_namespace(self):
        text = "namespace lc { export function " + (self.template % "").split("function ")[1] + "}"
        row = self.source(text)
        self.assertEqual((row["status"], row["entry"]), ("pass", "lc.winningPlayer"))

    def test_missing_esbuild(self):
        (self.folder / "node").symlink_to(shutil.which("node"))
        row = self.source(self.template % "", status=2, env={"PATH": str(self.folder)})
        self.assert_skipped(row, "install the package esbuild")

    def test_library_that_only_leetcode_has(self):
        self.check_missing_library("lodash", "x = _.min([x]);")


if __name__ == "__main__":
    support.main()

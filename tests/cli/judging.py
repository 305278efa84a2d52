"""What the tests of `judge` share."""
import json

import support

DATA = support.ROOT / "tests" / "data"


class Case(support.Case):
    def judge(self, content, *options, status=0):
        """Judges a file with this content. Keeps standard error, unfolded, in self.said."""
        result = self.everyply("judge", "--file", self.write("cases", content), *options,
                               "--format", "json", status=status)
        self.said = " ".join(result.stderr.split())
        return json.loads(result.stdout)["judgements"]

    def inputs(self, content, *options, status=0):
        """The cases as they were understood, with None for one that is invalid."""
        return [None if case["result"] == "Invalid" else case["input"]
                for case in self.judge(content, *options, status=status)]

    def results(self, content, *options, status=0):
        return [case["result"] for case in self.judge(content, *options, status=status)]

    def refusal(self, content, *options):
        return self.refused("judge", "--file", self.write("cases", content), *options)

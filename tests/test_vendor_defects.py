"""Each row of docs/vendor-defects.md does what it says."""

import json
import re
import shlex

import pytest

from conftest import ROOT

PAGE = (ROOT / "docs/vendor-defects.md").read_text(encoding="utf-8")
ROWS = re.findall(r"(?m)^\| [^|]* \| [^|]* \| ([^|]*) \| `tilerules (.*)` \|$", PAGE)


def test_no_command_is_missed():
    assert len(ROWS) == PAGE.count("`tilerules calc") > 50


@pytest.mark.parametrize(("default", "command"), ROWS, ids=[command.split()[1] for _, command in ROWS])
def test_the_default_does_what_the_row_says_and_the_vendors_reading_is_never_silent(cli, default, command):
    ours, vendors = (cli(*shlex.split(command), "--json", *flags) for flags in ([], ["--as-vendor"]))
    refuses = default.startswith("Refuses")
    assert ours.status == (2 if refuses else 0), ours.err
    assert not re.search("did you mean|has no input|promise is broken", ours.out + ours.err)
    if vendors.status:
        assert refuses or default == "Answers."
        return
    theirs = json.loads(vendors.out)
    assert theirs.pop("warnings")
    if refuses:
        return
    mine = json.loads(ours.out)
    assert bool(mine["warnings"]) == ("warns" in default.lower())
    assert ({name: mine[name] for name in theirs} == theirs) == (default == "Warns.")
    if default.startswith("Raises"):
        assert all(mine[name] >= figure for name, figure in theirs.items())

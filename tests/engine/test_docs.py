import doctest
import re
from pathlib import Path

from games import engine

PAGE = Path(__file__).parents[2] / "docs/engine.md"


def test_the_examples_give_what_they_show():
    result = doctest.testfile(str(PAGE), module_relative=False)
    assert result.attempted
    assert not result.failed


def test_every_public_name_and_mode_is_documented():
    assert {*engine.__all__, *engine.MODES} <= set(re.findall(r"`([\w-]+)", PAGE.read_text()))

"""Scripts are served without their comments, and with all of their code."""

from setwithfriends.staticfiles import INDENT_AND_COMMENT, ScriptTrimmer

SCRIPT = """// Why.
/** What,
 * at length. */
function link() {
  // Because.
  return `https://example.com/  ${1 / 2}`; // Kept.
}
"""


def test_only_our_own_scripts_lose_their_comments_and_indents(settings, tmp_path):
    settings.STATIC_ROOT = tmp_path
    ours, theirs = tmp_path / "js/link.js", tmp_path / "admin/js/link.js"
    for file in (ours, theirs):
        file.parent.mkdir(parents=True)
        file.write_text(SCRIPT)
        ScriptTrimmer(quiet=True).compress(file)
    assert ours.read_text() == (
        "\n\nfunction link() {\n\nreturn `https://example.com/  ${1 / 2}`; // Kept.\n}\n"
    )
    assert theirs.read_text() == SCRIPT


def test_no_script_has_a_string_that_spans_lines(settings):
    """Trimming would change its text."""
    scripts = list((settings.ASSETS_DIR / "static/js").rglob("*.js"))
    assert scripts
    for script in scripts:
        for line in INDENT_AND_COMMENT.sub(b"", script.read_bytes()).decode().splitlines():
            assert line.count("`") % 2 == 0, (script.name, line)
            assert not line.endswith("\\"), (script.name, line)

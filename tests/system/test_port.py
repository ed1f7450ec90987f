import pytest

pytestmark = pytest.mark.once


def test_port_is_where_serve_listens_by_default(make_site):
    site = make_site()
    [worker] = site.workers
    worker.command = worker.command[: worker.command.index("--port")]
    worker.env = worker.env | {"PORT": str(worker.port)}
    with site:
        assert f"is at {worker.url}/" in worker.log


@pytest.mark.parametrize(
    ("port", "arguments", "cause"),
    [
        ("eighty", [], "PORT must be a whole number, not 'eighty'."),
        ("eighty", ["--port", "70000"], "port 70000"),
    ],
)
def test_a_bad_port_is_named_in_one_line_and_the_flag_wins(make_site, port, arguments, cause):
    result = make_site(PORT=port).manage("serve", *arguments, timeout=60)
    [line] = result.stderr.splitlines()
    assert (result.returncode, cause in line) == (1, True), line

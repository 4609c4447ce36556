import pytest

from dtviz.cli.main import main


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    """The command line in an empty folder. Gives the exit status and the two streams."""
    monkeypatch.chdir(tmp_path)

    def run(*arguments):
        with pytest.raises(SystemExit) as ending:
            main(list(arguments))
        return ending.value.code or 0, *capsys.readouterr()

    return run

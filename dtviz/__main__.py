from dtviz.cli.main import run

run()

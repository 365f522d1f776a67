import sys
from analysis.cli.main import run


def main():
    sys.exit(run(None, None))

"""Rewrites the docs' tables from the schemas, and the walk-through's output from its commands:

python -m tests.docs.renew [--tables]
"""

import argparse
from tempfile import TemporaryDirectory

from tests.docs import walkthrough
from tests.docs.schema_tables import REFERENCES

COMMAND = "python -m tests.docs.renew"


def rewrite(file, renewed):
    old = file.read_text("utf-8")
    if (new := renewed(old)) != old:
        file.write_text(new, "utf-8", newline="\n")
        print(f"Rewrote docs/{file.name}")


def main():
    parser = argparse.ArgumentParser(prog=COMMAND)
    parser.add_argument("--tables", action="store_true", help="only the tables; plays no games")
    tables_only = parser.parse_args().tables
    for reference in REFERENCES.values():
        rewrite(reference.file, reference.renewed)
    if not tables_only:
        with TemporaryDirectory() as folder:
            rewrite(walkthrough.PAGE, lambda page: walkthrough.renewed(page, folder))


if __name__ == "__main__":
    main()

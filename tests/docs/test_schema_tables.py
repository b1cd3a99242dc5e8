import difflib

import pytest

from tests.docs.renew import COMMAND
from tests.docs.schema_tables import REFERENCES, Reference


@pytest.mark.parametrize("table", REFERENCES)
def test_a_table_of_the_docs_says_what_the_schema_does(table):
    reference = REFERENCES[table]
    page = reference.file.read_text("utf-8")
    changes = difflib.unified_diff(page.split("\n"), reference.renewed(page).split("\n"), n=0)
    rows = "\n".join(line for line in changes if line[1:2] == "|")
    assert not rows, f"Run `{COMMAND} --tables` to change docs/{reference.page}:\n{rows}"


def test_renewing_mends_adds_and_drops_rows_and_keeps_the_pages_own_words():
    header = "| Setting | Default | Meaning |"
    defaults = {"a": "1", "new": "2", "b": "3", "c": "4"}
    cells = {name: {"Default": default} for name, default in defaults.items()}
    reference = Reference("page.md", header, cells, {"a": "Unused", "new": "Added"})
    top, bottom = f"{header}\n|---|---|---|\n", "\n| Other | Table |\n|---|---|\n| `gone` | 0 |\n"
    old = "| `a` | 9 | Ours |\n| `gone` | 0 | |\n| `b`, `lost`, `c` | 0, 0, 0 | Both |\n"
    new = "| `a` | 1 | Ours |\n| `new` | 2 | Added |\n| `b`, `c` | 3, 4 | Both |\n"
    assert reference.renewed(top + old + bottom) == top + new + bottom
    with pytest.raises(ValueError, match="has no table headed"):
        reference.renewed(bottom)

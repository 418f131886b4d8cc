"""Writes docs/kinds.md, docs/techniques.md and docs/lint.md afresh: python tests/manual.py"""

from support.manual import lint_page, page, techniques_page
from support.samples import ROOT

(ROOT / "docs/techniques.md").write_text(techniques_page(), encoding="utf-8")
(ROOT / "docs/kinds.md").write_text(page(), encoding="utf-8")
(ROOT / "docs/lint.md").write_text(lint_page(), encoding="utf-8")

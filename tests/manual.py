"""Writes docs/kinds.md and docs/techniques.md afresh: python tests/manual.py"""

from support.manual import page, techniques_page
from support.samples import ROOT

(ROOT / "docs/techniques.md").write_text(techniques_page(), encoding="utf-8")
(ROOT / "docs/kinds.md").write_text(page(), encoding="utf-8")

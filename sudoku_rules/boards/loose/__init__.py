"""Finds boards in text whose form is not known: a reply, a prompt, or the lines that no layout fits."""

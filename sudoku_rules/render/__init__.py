"""Shows boards and rules: in terminals, as SVG, on sheets to print, and in words."""

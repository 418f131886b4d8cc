"""What a setter's colour is called, and whether it is dark. It is a CSS name, or such as `#e08a8a`."""

import colorsys

# Each name, with the hue in degrees at which the next takes over.
_HUES = {"red": 15, "orange": 42, "yellow": 70, "green": 160, "teal": 190, "blue": 255, "purple": 295}
_LAST_PINK_HUE = 345
# On the scale from 0 to 1 of lightness, or of saturation.
_NEARLY_NONE = 0.15
_NEARLY_ALL = 0.96
# Most of CSS's names are of dark colours. Those that have one of these in them are light.
_LIGHT_WORDS = (
    "light", "pale", "white", "yellow", "gold", "pink", "silver", "orange", "lime", "cyan", "aqua", "sky",
    "beige", "ivory", "khaki", "lavender", "wheat", "tan", "peach", "plum", "salmon", "gainsboro",
)  # fmt: skip


def name_of_colour(colour: str) -> str:
    """Return the plain word for a colour."""
    if not colour.startswith("#"):
        return colour.lower()
    hue, lightness, saturation = colorsys.rgb_to_hls(*_channels(colour))
    if lightness < _NEARLY_NONE:
        return "black"
    if lightness > _NEARLY_ALL:
        return "white"
    if saturation < _NEARLY_NONE:
        return "grey"
    degrees = 360 * hue
    for name, last_hue in _HUES.items():
        if degrees <= last_hue:
            return name
    return "pink" if degrees <= _LAST_PINK_HUE else "red"


def is_dark(colour: str) -> bool:
    """Return whether white is easier to read on a colour than black is."""
    if colour.startswith("#"):
        brightness, _, _ = colorsys.rgb_to_yiq(*_channels(colour))
        return brightness < 0.5
    name = colour.lower()
    return name.startswith("dark") or not any(word in name for word in _LIGHT_WORDS)


def _channels(colour: str) -> list[float]:
    """Return the red, green and blue of `#e08a8a` or `#e88`, each from 0 to 1."""
    digits = colour.removeprefix("#")
    if len(digits) == 3:
        digits = "".join(2 * digit for digit in digits)
    return [channel / 255 for channel in bytes.fromhex(digits)]

"""The unit with which a column's header ends, such as the mm/s of `vibration_mm_s`."""

_SYMBOLS = """
    nm µm mm cm m km ft mg g kg lb lbs ml l ms s sec h hr Hz kHz MHz GHz rpm bpm mph mV V kV mA Ah mAh W kW
    Wh kWh MWh kJ kcal kN Pa hPa kPa MPa mbar psi mmHg dB lux ppm ppb mol mmol rad USD EUR GBP
"""
_UNITS = {symbol.lower(): symbol for symbol in _SYMBOLS.split()} | {
    "um": "µm",
    "pct": "%",
    "percent": "%",
    "deg": "°",
    "degc": "°C",
    "celsius": "°C",
    "degf": "°F",
    "kmh": "km/h",
    "kph": "km/h",
    "mps": "m/s",
    "ohm": "Ω",
}
_BY_CASE = {"mW", "MW", "Nm", "mN", "MN"}  # each would be another unit in other letters
# Words that are units only in the name of their quantity
_BY_QUANTITY = {
    "temp": {"c": "°C", "f": "°F", "k": "K"},
    "press": {"bar": "bar"},
    "current": {"a": "A"},
    "force": {"n": "N"},
    "torque": {"nm": "Nm"},
    "energy": {"j": "J"},
}
_DIVISORS = {"s", "sec", "min", "h", "hr", "day", "m", "cm", "mm", "km", "l", "ml", "dl", "kg", "g", "mol"}
_POWERS = {"2": "²", "3": "³"}


def _base_and_power(word: str) -> tuple[str, str]:
    return (word[:-1].lower(), _POWERS[word[-1]]) if word[-1] in _POWERS else (word.lower(), "")


def _symbol(word: str) -> str:
    """Such as "m³" for m3. "" if the word is no unit."""
    if word in _BY_CASE:
        return word
    base, power = _base_and_power(word)
    is_length = base in ("mm", "cm", "m", "km", "ft")
    return _UNITS[base] + power if base in _UNITS and (is_length or not power) else ""


def _divisor(word: str) -> str:
    base, power = _base_and_power(word)
    return base + power if base in _DIVISORS else ""


def split_unit(words: list[str]) -> tuple[list[str], str]:
    """The words of the name, and the unit or "". Two units that make no known pair give none."""
    *name, last = words
    if name[-1:] == ["per"] and len(name) > 2 and _symbol(name[-2]):
        name = name[:-1]
    if len(name) > 1 and (above := _symbol(name[-1])):
        return (name[:-1], f"{above}/{below}") if (below := _divisor(last)) else (words, "")
    quantity = " ".join(name).lower()
    meant = (units.get(last.lower()) for stem, units in _BY_QUANTITY.items() if stem in quantity)
    unit = next(filter(None, meant), _symbol(last))
    return (name, unit) if name and unit and name[-1] != "per" else (words, "")

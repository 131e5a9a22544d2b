"""A number with its noun."""


def counted(number: float, noun: str) -> str:
    """The number, and the noun in the form that fits it.

    >>> counted(1, "point"), counted(2.5, "point"), counted(1_200_000, "object")
    ('1 point', '2.5 points', '1,200,000 objects')
    """
    return f"{number:,.12g} {noun}{'s' * (number != 1)}"

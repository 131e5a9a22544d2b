"""Read a formula as it is written on the board, and work it out in fractions. Nothing is run."""

import ast
import operator
import re
import unicodedata
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cache, lru_cache

from hcteach.core.arithmetic import Number, root

MAX_LENGTH = 300
"""The most characters in a formula."""

_MAX_BITS = 4096  # of a power, which is the one operation that can outgrow the text
_SYMBOLS = {"²": "^2", "³": "^3", "**": "^", "·": "*", "⋅": "*", "×": "*", "÷": "/", "−": "-"}
_SYMBOLS |= {"–": "-", "½": "(1/2)", "¼": "(1/4)", "¾": "(3/4)", "[": "(", "]": ")", "√": "sqrt"}
_GREEK = {"α": "alpha", "β": "beta", "γ": "gamma", "Δ": "delta"}


def _power(base: Number, exponent: Number) -> Number:
    bits = max(part.bit_length() for part in base.as_integer_ratio())
    if bits * abs(float(exponent)) > _MAX_BITS:
        raise OverflowError
    return base**exponent if base >= 0 or exponent % 1 == 0 else float("nan")


def _sqrt(value: Number) -> Number:
    return root(value) if value >= 0 else float("nan")


_FUNCTIONS: dict[str, Callable[..., Number]] = {"min": min, "max": max, "abs": abs, "sqrt": _sqrt}
_OPERATORS: dict[type[ast.AST], Callable[..., Number]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
    ast.Pow: _power,
    ast.UAdd: operator.pos,
    ast.USub: operator.neg,
}


@lru_cache(maxsize=256)
def plain_name(name: str) -> str:
    """One spelling for all the ways in which a symbol is typed.

    >>> [plain_name(name) for name in ("N_j", "|Cj|", "αk", "d(k, i)")]
    ['nj', 'nj', 'alphak', 'dik']
    """
    text = unicodedata.normalize("NFKC", name).translate(str.maketrans(_GREEK)).casefold()
    text = re.sub(r"_\{(\w+)\}", r"\1", text).replace("_", "")
    text = re.sub(r"\|c([a-z])\|", r"n\1", text)
    pair = r"(?<![a-z])d\(\s*([a-z])\s*,\s*([a-z])\s*\)"
    return re.sub(pair, lambda found: "d" + "".join(sorted(found.groups())), text)


@dataclass(frozen=True)
class Expression:
    """A formula in some variables.

    Examples
    --------
    >>> beta = Expression.read("-NjNk/(n_j + nk)²", ["Nj", "Nk"])
    >>> print(beta)
    -Nj * Nk / (Nj + Nk) ^ 2
    >>> beta.at({"Nj": 1, "Nk": 2})
    Fraction(-2, 9)
    """

    tree: ast.expr
    variables: tuple[str, ...]

    @classmethod
    def read(cls, text: str, variables: Collection[str]) -> Expression:
        """The formula after any ``=``, or a ValueError that says what cannot be read."""
        if len(text) > MAX_LENGTH:
            raise ValueError(f"A formula may have {MAX_LENGTH} characters, not {len(text):,}.")
        formula = text.rpartition("=")[2]
        for symbol, typed in _SYMBOLS.items():
            formula = formula.replace(symbol, typed)
        try:
            source = " ".join(_as_python(plain_name(formula), variables))
            tree = ast.parse(source, mode="eval").body
            _check(tree)
        except SyntaxError:
            raise ValueError(
                f"{text.strip()!r} is not a whole formula. Check its brackets and operators."
            ) from None
        return cls(tree, tuple(variables))

    def at(self, values: Mapping[str, int]) -> Number | None:
        """The value at these values of the variables, or None where it has none."""
        try:
            value = _value(self.tree, {plain_name(n): Fraction(v) for n, v in values.items()})
            return value if abs(float(value)) < float("inf") else None
        except ArithmeticError, ValueError:
            return None

    def at_each(self, cases: Sequence[Mapping[str, int]]) -> list[Number | None]:
        """`at` for each case, worked once for cases that differ only in unused variables."""
        used = {node.id for node in ast.walk(self.tree) if isinstance(node, ast.Name)}
        names = [name for name in cases[0] if plain_name(name) in used]
        value = cache(lambda *values: self.at(dict(zip(names, values, strict=True))))
        return [value(*(case[name] for name in names)) for case in cases]

    def __str__(self) -> str:
        spelt = {plain_name(name): name for name in self.variables}
        text = ast.unparse(self.tree).replace("**", "^").replace("'", "")
        return re.sub(r"\w+", lambda word: spelt.get(word[0], word[0]), text)


def _as_python(text: str, variables: Collection[str]) -> Iterator[str]:
    """The tokens, with products spelt out. Numbers are quoted, so that 0.1 stays exact."""
    names = sorted([*map(plain_name, variables), *_FUNCTIONS], key=len, reverse=True)
    brackets: list[str] = []  # what opened each: a function's name, "(" or "|"
    previous, after_value = "", False
    while text := text.lstrip():
        point = "[.]" if {"min", "max"} & set(brackets[-1:]) else "[.,]"
        number = rf"(?:\d*{point})?\d+" if text[0] != "," else ","
        found = re.match("|".join([*map(re.escape, names), number, r"[-+*/^(),|]"]), text)
        if not found:
            stray = re.split(r"(?<=.)\b", text)[0].strip()
            allowed = ", ".join([*variables, "numbers", "+ - * / ^", *_FUNCTIONS])
            raise ValueError(f"{stray!r} has no meaning here. A formula may use {allowed}.")
        token, text = found.group(), text[found.end() :]
        closes = token == ")" or (token == "|" and after_value and brackets[-1:] == ["|"])
        is_number = token[-1].isdigit() and token not in names
        if is_number and previous[-1:].isdigit():
            raise SyntaxError  # "1 1/2" is not a product
        if after_value and not closes and token not in "+-*/^,":
            yield "*"
        if closes:
            brackets = brackets[:-1]
            yield ")"
        elif token in "(|":
            brackets.append(previous if previous in _FUNCTIONS else token)
            yield "abs(" if token == "|" else "("
        elif is_number:
            yield f"('{token.replace(',', '.')}')"
        else:
            yield "**" if token == "^" else token
        after_value = closes or is_number or (token in names and token not in _FUNCTIONS)
        previous = token


def _check(node: ast.expr) -> None:
    """Refuse the little that these tokens can spell besides arithmetic, such as a tuple."""
    match node:
        case ast.Constant():
            return
        case ast.Name(name) if name not in _FUNCTIONS:
            return
        case ast.UnaryOp(_, operand):
            parts = [operand]
        case ast.BinOp(left, op, right) if type(op) in _OPERATORS:
            parts = [left, right]
        case ast.Call(ast.Name("min" | "max"), [_, _, *_] as parts, []):
            pass
        case ast.Call(ast.Name("abs" | "sqrt"), [_] as parts, []):
            pass
        case _:
            raise SyntaxError
    for part in parts:
        _check(part)


def _value(node: ast.expr, values: Mapping[str, Fraction]) -> Number:
    match node:
        case ast.Name(name):
            return values[name]
        case ast.UnaryOp(op, operand):
            return _OPERATORS[type(op)](_value(operand, values))
        case ast.BinOp(left, op, right):
            return _OPERATORS[type(op)](_value(left, values), _value(right, values))
        case ast.Call(ast.Name(name), arguments):
            return _FUNCTIONS[name](*(_value(argument, values) for argument in arguments))
    return Fraction(ast.literal_eval(node))

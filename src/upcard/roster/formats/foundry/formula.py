"""Foundry's formulas, such as "1d8 + floor(@prof / 2)". They are parsed, never run."""

import ast
import math
import operator
import re
from collections import Counter
from collections.abc import Callable

from upcard import limits
from upcard.roster.formats.node import Node
from upcard.text.cleaning import plain_signs

Value = tuple[float, tuple[int, ...]]
"""A number, and extra dice by their sides."""

_LONGEST = 200
_TOKEN = re.compile(
    r"@([a-z][\w.]*(?:-[a-z][\w.]*)*)|(\d*)d(\d+)|(\d*\.?\d+)|(floor|ceil|round|abs|min|max|[-+*/(),])|(\S)",
    re.A | re.I,
)
_OPERATORS: dict[type, Callable[[float, float], float]] = {ast.Mult: operator.mul, ast.Div: operator.truediv}
_FUNCTIONS: dict[str, Callable[[list[float]], float]] = {
    "floor": lambda numbers: math.floor(numbers[0]),
    "ceil": lambda numbers: math.ceil(numbers[0]),
    "round": lambda numbers: math.floor(numbers[0] + 0.5),
    "abs": lambda numbers: abs(numbers[0]),
    "min": min,
    "max": max,
}


def evaluate(
    formula: str, look_up: Callable[[str], int | None], most_dice: int = limits.DICE
) -> Value | None:
    """The formula's value, or None if it is more than arithmetic on figures that `look_up` knows."""

    def translated(token: re.Match[str]) -> str:
        reference, count, sides, number, symbol, _ = token.groups()
        if reference and (value := look_up(reference)) is not None:
            return f"({value})"
        if sides and 1 <= int(count or 1) <= most_dice and 2 <= int(sides) <= limits.SIDES:
            return f"[{','.join([str(int(sides))] * int(count or 1))}]"
        return str(float(number)) if number else symbol or "?"

    if len(formula) > _LONGEST:
        return None
    bare = re.sub(r"\[[^\]]*\]", "", plain_signs(formula))  # "1d8[Gift of Alacrity]"
    try:
        number, dice = _value(
            ast.parse(" ".join(map(translated, _TOKEN.finditer(bare))) or "0", mode="eval").body
        )
    except (SyntaxError, ValueError, ArithmeticError, MemoryError, RecursionError):
        return None
    return (number, dice) if abs(number) <= limits.HIT_POINTS else None


def evaluate_amount(formula: str, look_up: Callable[[str], int | None]) -> str:
    """A formula for damage as dice and a number: "2d6+5". Empty if it cannot be worked out."""
    if not formula or (value := evaluate(formula, look_up, limits.DAMAGE_DICE)) is None:
        return ""
    number, dice = math.floor(value[0]), Counter(value[1])
    terms = [f"{'+' if die > 0 else '-'}{count}d{abs(die)}" for die, count in dice.items()]
    return "".join([*terms, f"{number:+d}" if number else ""]).removeprefix("+")


def formula_of(part: Node) -> str:
    """The formula of one part of an activity's damage or healing."""
    if part["custom.enabled"].yes:
        return part["custom.formula"].text
    die = f"{part['number'].number or 1}d{part['denomination'].number}" if part["denomination"] else ""
    return " + ".join(filter(None, [die, part["bonus"].text]))


def _value(node: ast.expr) -> Value:
    match node:
        case ast.Constant(int(number) | float(number)):
            return number, ()
        case ast.List(dice):
            return 0, tuple(int(_number(die)) for die in dice)
        case ast.UnaryOp(ast.UAdd(), operand):
            return _value(operand)
        case ast.UnaryOp(ast.USub(), operand):
            number, sides = _value(operand)
            return -number, tuple(-die for die in sides)
        case ast.BinOp(left, ast.Add() | ast.Sub() as sign, right):
            one, other = (
                _value(left),
                _value(right if isinstance(sign, ast.Add) else ast.UnaryOp(ast.USub(), right)),
            )
            return one[0] + other[0], one[1] + other[1]
        case ast.BinOp(left, kind, right) if type(kind) in _OPERATORS:
            return _OPERATORS[type(kind)](_number(left), _number(right)), ()
        case ast.Call(ast.Name(name), arguments) if arguments and name in _FUNCTIONS:
            return _FUNCTIONS[name]([_number(each) for each in arguments]), ()
    raise ValueError("not arithmetic")


def _number(node: ast.expr) -> float:
    number, dice = _value(node)
    if dice:
        raise ValueError("dice can only be added or subtracted")
    return number

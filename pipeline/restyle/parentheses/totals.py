"""The parts of a total, which a newsreader says before it: 20명(남자 12명, 여자 8명) is 남자 12명, 여자 8명 등 20명."""

from pipeline.korean.numerals import amount_at
from pipeline.restyle.parentheses import figures, phrases
from pipeline.restyle.parentheses.context import ParenthesisContext
from pipeline.restyle.treatments import Treatment

# Parts are often rounded.
_TOLERANCE = 0.01
# These stay beside their amount: 예산 3억원.
_NAMES_OF_TOTALS = ("예산 ", "사업비 ")


def parts_of_total(ctx: ParenthesisContext) -> Treatment | None:
    """Only parts that add up to the count before them are shown to be its parts."""
    if len(ctx.parts) < 2 or ctx.in_series or ctx.title or not ctx.follows_number or ctx.takes_verb:
        return None
    # The count may stand before its noun: 300개 기업.
    counted = ctx.before if ctx.follows_amount else ctx.before.rpartition(" ")[0]
    start, total = phrases.amount_start(counted), _final_value(counted)
    parts = [_final_value(part) if not part[0].isdigit() or " " in part else 0 for part in ctx.parts]
    if start is None or not all(parts) or abs(sum(parts) - total) > _TOLERANCE * total:
        return None
    if counted[:start].endswith(_NAMES_OF_TOTALS):
        start = counted.rfind(" ", 0, start - 1) + 1
    return ctx.move(figures.FIGURE, f"{ctx.token.content} 등", start)


def _final_value(words: str) -> int:
    """The whole number that ends the words, or 0."""
    start = phrases.amount_start(words)
    digits = (at for at in range(len(words) if start is None else start, len(words)) if words[at].isdigit())
    amount = amount_at(words, next(digits, len(words)))
    return (amount and amount.integer) or 0

"""Korean surnames, by which every step tells a person's name."""

from pipeline.tables import one_of, words

SURNAMES = words(__package__, "surnames.txt")
SURNAME = one_of(SURNAMES)

"""A tag is the text that takes a character's place, with KEEP standing for the character itself."""

KEEP = "\t"
"""No pair holds a tab."""

UNKNOWN = "\n"
"""The character is wrong, and no tag says how to mend it."""

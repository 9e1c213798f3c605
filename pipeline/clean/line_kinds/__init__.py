"""Passes that decide what a whole line is: story, or a caption, a heading, a table or a notice."""

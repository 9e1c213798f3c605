"""The layout model, which says what each span of a body is and where it ends."""

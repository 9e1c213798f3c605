"""What editors add to the engines' work: dictionaries and overrides."""

"""What is done with each parenthesis. `rules` lists the kinds in order, and the other modules recognise them."""

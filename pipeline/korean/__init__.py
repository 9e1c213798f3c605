"""Facts of the Korean language that the steps share. Nothing here imports a step."""

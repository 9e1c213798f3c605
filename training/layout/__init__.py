"""Training for the layout model: clean documents are damaged as crawlers damage pages, and it learns to undo that."""

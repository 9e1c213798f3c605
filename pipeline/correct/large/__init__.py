"""The large corrector: a pretrained encoder with a small adapter, beside the tagger."""

"""TTS storage, and the formats of its files."""

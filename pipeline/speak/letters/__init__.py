"""Rules for Latin letters and hanja."""

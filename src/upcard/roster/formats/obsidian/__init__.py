"""Obsidian: notes, and the data of its Initiative Tracker plugin."""

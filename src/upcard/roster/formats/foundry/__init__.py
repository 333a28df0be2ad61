"""Actors of Foundry VTT's dnd5e system."""

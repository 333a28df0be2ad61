"""Goes once its last user imports from `bodies`."""

from upcard.web.security.bodies import body_of

__all__ = ["body_of"]

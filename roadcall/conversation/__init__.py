"""The conversation: readings in, replies out, with everything saved in between."""

from roadcall.conversation.conversation import Conversation

__all__ = ["Conversation"]

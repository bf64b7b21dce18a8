"""Turns what SDL reports of the keyboard, pointer and wheel into the events that screens get."""

"""Turns a template into a page, in its reader's language, time zone and brand."""

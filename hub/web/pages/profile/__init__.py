"""The pages under /profile, where readers choose what they are told."""

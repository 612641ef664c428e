"""A small grammar that puts findings into English. `candidates.candidates` is its entry."""

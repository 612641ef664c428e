"""Words, sentences and the vocabulary that turns them into ids."""

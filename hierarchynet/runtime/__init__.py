"""Writing and explaining with a model: guards, plain lines, attention and heat."""

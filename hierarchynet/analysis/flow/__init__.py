"""The flow graph, which the HCR and all analysis share, and the tree that it is built on."""

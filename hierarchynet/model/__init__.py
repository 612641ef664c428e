"""The network in torch, one module for each section of the paper."""

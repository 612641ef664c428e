"""HierarchyNet for Java: code representation, network and inference."""

"""Carries people's words along links that the code proves. A like name is no link."""

"""The error that commands and the server show to users as it stands."""


class HierarchyNetError(Exception):
    """A problem that the user can fix; the message names the cause."""

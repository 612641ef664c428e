"""The contrast suite: cases in which a likely summary is a false one."""

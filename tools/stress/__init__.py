"""Long runs on hostile input, kills and full disks, for docs/stress.md."""

"""A trained model as it is stored: its manifest, its calibration, and upgrades of old formats."""
